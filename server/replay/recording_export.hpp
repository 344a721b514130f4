#pragma once

#include <functional>
#include <string_view>

#include "proto/recording/verifier.hpp"
#include "server/store/store.hpp"

namespace gridstep::server {

using LineSink = std::function<void(std::string_view)>;

/// Writes a stored session as a recording, up to `last_tick`.
///
/// The lean form holds the hashes that the live session had, so it can be written even where the
/// rules have changed or aren't deterministic. The full form then throws `rules_mismatch`.
void write_recording(const StoredSession& stored, const proto::Catalog& catalog, proto::Form form,
                     const LineSink& sink);

}  // namespace gridstep::server
