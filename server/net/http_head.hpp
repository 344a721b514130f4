#pragma once

// Boost 1.81's Asio uses `std::exchange` without including this.
#include <utility>

#include <boost/beast/http/fields.hpp>
#include <boost/beast/http/message.hpp>

#include "server/net/site.hpp"

// The heads of requests and responses, as RFC 9110, 9112 and 6455 have them.
namespace gridstep::server {

using RequestHead = boost::beast::http::request_header<>;

HttpRequest plain_request(const RequestHead& head);
/// The answer to a request whose body can't be read as it means it.
std::optional<HttpResponse> refusal_of(const RequestHead& head);
bool expects_continue(const RequestHead& head);
/// The answer to a WebSocket handshake that is not in order.
std::optional<HttpResponse> refusal_of_upgrade(const HttpRequest& request);

/// Every response begins so.
inline constexpr std::string_view response_start = "HTTP/1.1 ";
std::string head_text(const HttpResponse& response, bool keeps_alive);

}  // namespace gridstep::server
