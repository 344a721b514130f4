#pragma once

#include <string>

namespace gridstep::cli {

/// Runs this program anew in the same process and with the same arguments, but for `--port`.
/// Nothing else of it is left: no thread, no connection, no memory.
[[noreturn]] void restart_on_port(const std::string& port);

}  // namespace gridstep::cli
