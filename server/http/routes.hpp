#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/dispatch/router.hpp"

namespace gridstep::server {

class Viewer;

/// The one route that takes a large body: a recording for the viewer.
inline constexpr std::string_view upload_path = "/replay";

struct HttpRequest {
  /// HEAD arrives as GET.
  std::string method;
  std::string path;
  /// Without the `?`.
  std::string query;
  std::string body;
  std::string authorization;
};

struct HttpResponse {
  unsigned status = 200;
  std::string content_type = "application/json";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

/// May be called from any thread, once.
using Respond = std::function<void(HttpResponse)>;

/// Answers everything but the WebSocket handshake.
void route(Router& router, Viewer& viewer, HttpRequest request, const Respond& respond);

std::optional<std::string> query_parameter(const std::string& query, const std::string& name);

/// An `error` message as the body.
HttpResponse error_response(unsigned status, const proto::Refusal& refusal);

}  // namespace gridstep::server
