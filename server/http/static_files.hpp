#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/net/site.hpp"
#include "server/node/node.hpp"

// Answers that are a file: typed by its name, cached by its digest, and sent a piece at a time.
namespace gridstep::server {

struct StaticFile {
  /// The content must live as long as `owner`, or for good.
  static StaticFile in_memory(std::string_view name, std::string_view content, std::string digest,
                              std::shared_ptr<const void> owner = nullptr);

  std::string content_type;
  /// It changes whenever the content does.
  std::string digest;
  std::size_t size = 0;
  /// Gives so many bytes from an offset on.
  std::function<std::string(std::size_t, std::size_t)> read;
  HttpHeaders headers{{"Cache-Control", "no-cache"}};
};

/// Empty for a kind of file that no web page loads.
std::string_view content_type_of(std::string_view name);

void send_file(Node& node, const HttpRequest& request, const std::shared_ptr<Exchange>& exchange,
               StaticFile file);

}  // namespace gridstep::server
