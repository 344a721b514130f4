#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "server/net/site.hpp"

// The web client, which is built into the program.
namespace gridstep::server {

struct PageFile {
  /// Its path under `clients/`, which is also its route.
  std::string_view name;
  std::string_view content;
};

/// The build writes this function.
std::span<const PageFile> page_files();

/// None if the path is no part of the page.
std::optional<HttpResponse> page_response(std::string_view path);

}  // namespace gridstep::server
