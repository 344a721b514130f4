#include "server/http/origins.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "proto/json/json.hpp"

namespace gridstep::server {

HttpHeaders Origins::headers_for(const HttpRequest& request) const {
  HttpHeaders headers{{"Vary", "Origin"}};
  const std::optional<std::string> origin = request.header("Origin");
  if (origin && allows(request)) headers.emplace_back("Access-Control-Allow-Origin", *origin);
  return headers;
}

std::optional<HttpResponse> Origins::screen(const HttpRequest& request) const {
  if (!allows(request)) {
    return error_response(
        403,
        {proto::ErrorCode::not_allowed,
         fmt::format(
             "the origin {} is neither that of the host {} nor one of the server's --allow-origin",
             proto::excerpt(*request.header("Origin")),
             proto::excerpt(request.header("Host").value_or("")))});
  }
  if (request.method != "OPTIONS") return std::nullopt;
  constexpr const char* methods = "GET, HEAD, POST, OPTIONS";
  return HttpResponse{.status = 204,
                      .headers = {{"Allow", methods},
                                  {"Access-Control-Allow-Methods", methods},
                                  {"Access-Control-Allow-Headers", "Authorization, Content-Type"},
                                  {"Access-Control-Max-Age", "7200"}}};
}

bool Origins::allows(const HttpRequest& request) const {
  const std::string origin = request.header("Origin").value_or("");
  if (origin.empty()) return true;  // Only browsers say where they come from.
  const auto names = [&](const std::string& allowed) {
    return allowed == "*" || allowed == origin;
  };
  return origin.ends_with("://" + request.header("Host").value_or("")) ||
         std::ranges::any_of(allowed_, names);
}

}  // namespace gridstep::server
