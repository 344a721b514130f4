#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "proto/recording/verifier.hpp"

namespace gridstep::proto {

/// Both compare JSON by value, and only the fields that this version of recordings fixes. So a
/// field added to the wire breaks no recording, in either direction.
bool same_frame(std::string_view recorded, std::string_view actual);
bool same_result(const std::optional<std::string>& recorded,
                 const std::optional<std::string>& actual);

/// For a developer to read: the input that led to it, both sides next to each other, and the board.
std::string explain(const Difference& difference);

}  // namespace gridstep::proto
