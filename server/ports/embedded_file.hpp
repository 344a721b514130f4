#pragma once

#include <string_view>

namespace gridstep::server {

/// One that the build has put into the program; see cmake/embed_files.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
  /// Of the content.
  std::string_view digest;
};

}  // namespace gridstep::server
