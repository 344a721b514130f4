#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/ports/flow.hpp"

namespace gridstep::server {

/// Makes the server's own calls: for a login service's keys, and to post webhooks. It checks
/// certificates, and follows no redirect.
class HttpClient {
 public:
  struct Request {
    std::string url;
    /// Each as `Name: value`.
    std::vector<std::string> headers;
    /// With one it is a POST, and otherwise a GET.
    std::optional<std::string> body;
    /// For all of the call, and for the answer's body.
    std::chrono::seconds most_time{};
    std::size_t most_bytes = 0;
  };

  struct Response {
    /// 0 if none came.
    int status = 0;
    /// Why no answer came, or only a part of one. Empty for a whole one.
    std::string failure;
    std::string body;
    /// How much longer a cache may keep it, if its headers say so.
    std::optional<std::chrono::seconds> fresh_for;
    std::chrono::seconds retry_after{};

    bool has_good_status() const { return status / 100 == 2; }
    /// For the log. It has nothing of the URL but its host, since the rest may be secret.
    std::string fault() const;
  };

  virtual ~HttpClient() = default;

  /// Never blocks. It calls `then` once, on any thread, unless the node stops first.
  virtual void send(Request request, std::function<void(Response)> then) = 0;

  /// The same for a flow on `executor`.
  auto call(Executor& executor, const Request& request) {
    return await_reply<Response>(executor,
                                 [this, &request](Reply<Response> reply) { send(request, reply); });
  }
};

/// The wait after so many failures in a row: a second, doubling up to a minute, or longer if the
/// last answer asks for that.
std::chrono::seconds retry_wait(int failures, const HttpClient::Response& last);

}  // namespace gridstep::server
