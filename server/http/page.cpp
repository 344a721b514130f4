#include "server/http/page.hpp"

#include <algorithm>

namespace gridstep::server {
namespace {

// The browser then refuses whatever would come from, or go to, anywhere else.
constexpr const char* own_origin_only = "default-src 'self'; base-uri 'none'; form-action 'none'";

std::string content_type(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return "image/svg+xml";
}

}  // namespace

std::optional<HttpResponse> page_response(std::string_view path) {
  if (!path.starts_with('/')) return std::nullopt;
  const std::string_view name = path == "/"         ? "web/index.html"
                                : path == "/admin/" ? "web/support.html"
                                                    : path.substr(1);
  const std::span<const EmbeddedFile> files = page_files();
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  if (file == files.end()) return std::nullopt;
  return HttpResponse{
      .content_type = content_type(name),
      .body = std::string(file->content),
      .headers = {{"Cache-Control", "no-cache"}, {"Content-Security-Policy", own_origin_only}}};
}

}  // namespace gridstep::server
