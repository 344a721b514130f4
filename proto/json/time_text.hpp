#pragma once

#include <cstdint>
#include <string>

#include "proto/json/json.hpp"

// RFC 3339, to and from milliseconds since 1970.
namespace gridstep::proto {

/// In UTC, with a fraction only if it has one.
std::string time_text(std::int64_t millis);
/// With any offset, but not with none.
std::int64_t read_time(const Field& time);

}  // namespace gridstep::proto
