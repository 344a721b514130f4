#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

namespace gridstep::cli {

/// Replaces the file in one step, or throws and leaves it as it was. It keeps its permissions, and
/// a link stays a link.
void write_atomically(const std::filesystem::path& file,
                      const std::function<void(std::ostream&)>& write);

}  // namespace gridstep::cli
