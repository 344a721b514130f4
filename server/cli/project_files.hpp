#pragma once

#include <map>
#include <span>
#include <string>

#include "server/ports/embedded_file.hpp"

namespace gridstep::server {

/// What `gridstep new` copies, named by their paths in Gridstep's source. The build writes this.
std::span<const EmbeddedFile> project_files();

/// Those in a folder, by their paths within it.
inline std::map<std::string, std::string> project_files_in(const std::string& folder) {
  std::map<std::string, std::string> files;
  for (const EmbeddedFile& file : project_files()) {
    if (file.name.starts_with(folder + '/'))
      files.emplace(file.name.substr(folder.size() + 1), file.content);
  }
  return files;
}

}  // namespace gridstep::server
