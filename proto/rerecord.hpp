#pragma once

#include <istream>
#include <ostream>

#include "proto/verifier.hpp"

namespace gridstep::proto {

/// Writes the recording that the commands in `in` give today. Returns how many of them it left out
/// because the session now ends before their tick. Throws `Unreadable`.
std::int64_t rerecord(std::istream& in, const Catalog& catalog, Form form, std::ostream& out);

}  // namespace gridstep::proto
