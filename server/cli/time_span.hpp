#pragma once

#include <cstdint>
#include <string>

namespace gridstep::cli {

/// What `--since` and `--until` stand for, in seconds since 1970.
struct TimeSpan {
  /// Each is a day, a time or an age, or empty for no bound. Throws, naming the flag.
  TimeSpan(const std::string& since_text, const std::string& until_text);

  std::int64_t since;
  /// The first second that is outside.
  std::int64_t until;
};

}  // namespace gridstep::cli
