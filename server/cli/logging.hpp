#pragma once

#include <string>

namespace gridstep::cli {

struct LogOptions {
  /// `text` or `json`.
  std::string format = "text";
  std::string level = "info";
};

/// Sends the log to standard error, without ever making a tick wait for it.
void start_logging(const LogOptions& options);

}  // namespace gridstep::cli
