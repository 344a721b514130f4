#pragma once

#include "server/cli/commands.hpp"
#include "server/tools/junit.hpp"

namespace gridstep::cli {

/// Runs the stored sessions that the options pick, and holds each to the hashes in its log. It
/// gives a report for each, named by the session's id, and changes nothing.
std::vector<tools::FileReport> verify_store(const VerifyOptions& options,
                                            const proto::Catalog& catalog);

}  // namespace gridstep::cli
