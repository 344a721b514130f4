#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "server/session/lobby.hpp"

namespace gridstep::server {

struct HttpRequest {
  /// HEAD arrives as GET.
  std::string method;
  std::string path;
  /// Without the `?`.
  std::string query;
  std::string body;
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
void route(Lobby& lobby, const HttpRequest& request, const Respond& respond);

/// An `error` message as the body.
HttpResponse error_response(unsigned status, const proto::Refusal& refusal);

}  // namespace gridstep::server
