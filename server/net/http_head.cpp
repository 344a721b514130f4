#include "server/net/http_head.hpp"

#include <fmt/format.h>

#include <boost/beast/websocket/rfc6455.hpp>

namespace gridstep::server {
namespace {

namespace http = boost::beast::http;
using proto::ErrorCode;

// It may be a whole URL.
std::string path_and_query(const RequestHead& head) {
  const std::string target(head.target());
  const std::size_t scheme_end = target.find("://");
  if (target.starts_with('/') || scheme_end == std::string::npos) return target;
  const std::string rest =
      target.substr(std::min(target.find_first_of("/?", scheme_end + 3), target.size()));
  return rest.starts_with('/') ? rest : "/" + rest;
}

bool is_16_bytes_in_base64(std::string_view key) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  return key.size() == 24 && key.find_first_not_of(digits) == 22 && key.ends_with("==");
}

}  // namespace

HttpRequest plain_request(const RequestHead& head) {
  const std::string target = path_and_query(head);
  const std::size_t mark = std::min(target.find('?'), target.size());
  HttpRequest request{.method = head.method() == http::verb::head ? "GET" : head.method_string(),
                      .path = target.substr(0, mark),
                      .query = target.substr(std::min(mark + 1, target.size())),
                      .asks_for_websocket = boost::beast::websocket::is_upgrade(head)};
  for (const auto& field : head) request.headers.emplace_back(field.name_string(), field.value());
  return request;
}

std::optional<HttpResponse> refusal_of(const RequestHead& head) {
  if (auto [field, end] = head.equal_range(http::field::transfer_encoding); field != end) {
    const std::string codings(std::prev(end)->value());
    const std::string last = codings.substr(codings.find_last_of(", \t") + 1);
    const proto::Refusal refusal(ErrorCode::bad_message,
                                 "the only Transfer-Encoding known here is chunked");
    if (!boost::beast::iequals(last, "chunked")) return error_response(400, refusal);
    if (last != codings || std::next(field) != end) return error_response(501, refusal);
  }
  if (head.count(http::field::expect) > 0 && head.version() >= 11 && !expects_continue(head)) {
    return error_response(417,
                          {ErrorCode::bad_message, "the only Expect known here is 100-continue"});
  }
  return std::nullopt;
}

bool expects_continue(const RequestHead& head) {
  return head.version() >= 11 && boost::beast::iequals(head[http::field::expect], "100-continue");
}

std::optional<HttpResponse> refusal_of_upgrade(const HttpRequest& request) {
  if (request.header("Sec-WebSocket-Version") != "13") {
    HttpResponse response =
        error_response(426, {ErrorCode::bad_message, "Sec-WebSocket-Version must be 13"});
    response.headers = {{"Sec-WebSocket-Version", "13"}};
    return response;
  }
  if (is_16_bytes_in_base64(request.header("Sec-WebSocket-Key").value_or(""))) return std::nullopt;
  return error_response(400,
                        {ErrorCode::bad_message, "Sec-WebSocket-Key must be 16 bytes in Base64"});
}

std::string head_text(const HttpResponse& response, bool keeps_alive) {
  const std::string reason(http::obsolete_reason(http::int_to_status(response.status)));
  std::string text = fmt::format("{}{} {}\r\nX-Content-Type-Options: nosniff\r\n", response_start,
                                 response.status, reason);
  if (response.status != 204 && response.status != 304) {
    text += fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n", response.content_type,
                        response.whole_bytes.value_or(response.body.size()));
  }
  for (const auto& [name, value] : response.headers) text += fmt::format("{}: {}\r\n", name, value);
  return text + (keeps_alive ? "\r\n" : "Connection: close\r\n\r\n");
}

}  // namespace gridstep::server
