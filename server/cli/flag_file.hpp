#pragma once

#include <string>
#include <vector>

namespace gridstep::cli {

struct Setting {
  /// `FILE, line N`, for messages.
  std::string place;
  std::string name;
  std::vector<std::string> values;
};

/// Reads `name = value` lines: TOML without tables, in which a value needs no quotes and a list no
/// brackets. Throws with the file and line.
std::vector<Setting> read_flag_file(const std::string& path);

}  // namespace gridstep::cli
