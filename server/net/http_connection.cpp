#include "server/net/connections.hpp"

#include <algorithm>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <limits>
#include <memory>
#include <optional>
#include <sstream>

#include "server/http/routes.hpp"

namespace gridstep::server {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
using proto::ErrorCode;
using Request = http::request<http::string_body>;

constexpr std::uint32_t max_header_bytes = 16 << 10;
// Beast reads no more at a time than its buffer has room for.
constexpr std::size_t upload_buffer_bytes = std::size_t{64} << 10U;

std::string path_of(const Request& request) {
  const std::string target(request.target());
  return target.substr(0, target.find('?'));
}

// Some proxies add a header of their own where others extend the one that is there.
std::string forwarded_for(const Request& request) {
  std::string hops;
  for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field) {
    hops += (hops.empty() ? "" : ",") + std::string(field->value());
  }
  return hops;
}

bool may_use(const Request& request, const Site& site) {
  const std::string origin(request[http::field::origin]);
  if (origin.empty()) return true;  // Only browsers say where they come from.
  const auto names = [&](const std::string& allowed) {
    return allowed == "*" || allowed == origin;
  };
  return origin.ends_with("://" + std::string(request[http::field::host])) ||
         std::ranges::any_of(site.allowed_origins, names);
}

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Socket socket, Site site)
      : socket_(std::move(socket)), deadline_(socket_.get_executor()), site_(site) {}

  void start() {
    NetError error;
    peer_ = socket_.remote_endpoint(error).address().to_string();
    if (error) return;
    count_against(site_.addresses.client_of(peer_));
    read();
  }

 private:
  const Services& services() const { return site_.router.services(); }

  // None for a relay to a node that had this address before, which would go round in circles here.
  std::optional<std::string> address_of(const Request& request) const {
    if (const Peers* peers = services().peers; peers && request.count(relay_header) > 0) {
      return peers->relayed_address(std::string(request[relay_header]));
    }
    return site_.addresses.client_of(peer_, forwarded_for(request));
  }

  void count_against(std::string address) {
    visitor_ = {std::move(address)};
    try {
      visitor_.slot = services().connections.take(visitor_.address);
    } catch (const proto::Refusal& refusal) {
      over_limit_ = refusal;
    }
  }

  void read() {
    parser_.emplace();
    parser_->header_limit(max_header_bytes);
    // The limit depends on the route, so it is set once the header is in.
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    // One too many gets a moment to ask, so that it can be told why it is refused.
    close_after(over_limit_ ? 1 : services().limits.handshake_seconds);
    http::async_read_header(
        socket_, buffer_, *parser_,
        [self = shared_from_this()](NetError error, std::size_t) { self->on_header(error); });
  }

  void on_header(NetError header_error) {
    if (header_error) {
      on_read(header_error);
      return;
    }
    const Request& request = parser_->get();
    const std::optional<std::string> address = address_of(request);
    if (!address) {
      write(error_response(403, {ErrorCode::not_allowed, "the relay was meant for another node"}));
      return;
    }
    if (!over_limit_ && *address != visitor_.address) count_against(*address);
    if (over_limit_) {
      turn_away(*over_limit_);
      return;
    }
    const bool upload = request.method() == http::verb::post && path_of(request) == upload_path &&
                        may_use(request, site_);
    const Limits& limits = services().limits;
    body_limit_ = upload ? limits.upload_bytes : limits.message_bytes;
    if (parser_->content_length().value_or(0) > body_limit_) {
      on_read(http::error::body_limit);
      return;
    }
    if (upload && !begin_upload()) return;
    parser_->body_limit(body_limit_);
    http::async_read(
        socket_, buffer_, *parser_,
        [self = shared_from_this()](NetError error, std::size_t) { self->on_read(error); });
  }

  bool begin_upload() {
    try {
      upload_slot_ = services().uploads.take("");
    } catch (const proto::Refusal& refusal) {
      turn_away(refusal);
      return false;
    }
    buffer_.reserve(upload_buffer_bytes);
    close_after(services().limits.idle_seconds);
    return true;
  }

  void turn_away(const proto::Refusal& refusal) {
    services().metrics.count_refusal(name_of(refusal.code));
    parser_->get().keep_alive(false);
    write(error_response(refusal.code == ErrorCode::rate_limited ? 429 : 503, refusal));
  }

  void on_read(NetError error) {
    deadline_.cancel();
    if (error == http::error::body_limit) {
      write(error_response(413,
                           {ErrorCode::bad_message, "the request is over the size limit of " +
                                                        std::to_string(body_limit_) + " bytes"}));
    } else if (error == http::error::header_limit) {
      write(error_response(413, {ErrorCode::bad_message, "the request is over the size limit"}));
    } else if (error == http::error::end_of_stream) {
      return;
    } else if (error) {
      write(
          error_response(400, {ErrorCode::bad_message, "not an HTTP request: " + error.message()}));
    } else {
      answer(parser_->get());
    }
  }

  void answer(Request& request) {
    const std::string target(request.target());
    const std::size_t mark = std::min(target.find('?'), target.size());
    HttpRequest plain{
        .method = request.method() == http::verb::head ? "GET" : request.method_string(),
        .path = path_of(request),
        .query = target.substr(std::min(mark + 1, target.size())),
        .body = std::move(request.body()),
        .authorization = request[http::field::authorization]};

    if (!may_use(request, site_)) {
      write(error_response(403, {ErrorCode::not_allowed,
                                 "pages from this origin need the server's --allow-origin"}));
    } else if (plain.path == "/ws" && beast::websocket::is_upgrade(request)) {
      std::ostringstream handshake;
      handshake << request.base();
      visitor_.route = query_parameter(plain.query, "route").value_or("");
      serve_websocket(std::move(socket_), handshake.str(), std::move(visitor_), site_);
    } else {
      route(site_.router, site_.viewer, std::move(plain),
            [self = shared_from_this()](HttpResponse response) {
              asio::post(
                  self->socket_.get_executor(),
                  [self, done = std::move(response)]() mutable { self->write(std::move(done)); });
            });
    }
  }

  void write(HttpResponse plain) {
    const Request& request = parser_->get();
    response_ = {};
    response_.result(plain.status);
    response_.set(http::field::content_type, plain.content_type);
    response_.set("X-Content-Type-Options", "nosniff");
    response_.set(http::field::vary, "Origin");
    if (request.count(http::field::origin) > 0 && may_use(request, site_)) {
      response_.set(http::field::access_control_allow_origin, request[http::field::origin]);
    }
    for (const auto& [name, value] : plain.headers) response_.set(name, value);
    response_.keep_alive(parser_->is_done() && request.keep_alive());
    response_.content_length(plain.body.size());
    if (request.method() != http::verb::head) response_.body() = std::move(plain.body);
    serializer_.emplace(response_);
    write_some();
  }

  // In pieces, so that a long download is cut off only when it stalls.
  void write_some() {
    close_after(services().limits.idle_seconds);
    http::async_write_some(socket_, *serializer_,
                           [self = shared_from_this()](NetError error, std::size_t) {
                             if (!error) self->on_write();
                           });
  }

  void on_write() {
    if (!serializer_->is_done()) {
      write_some();
    } else if (response_.keep_alive()) {
      std::string().swap(response_.body());
      upload_slot_.reset();
      read();
    }
  }

  void close_after(int seconds) {
    deadline_.expires_after(std::chrono::seconds(seconds));
    deadline_.async_wait([weak = weak_from_this()](NetError error) {
      if (const auto self = weak.lock(); self && !error) self->socket_.close();
    });
  }

  Socket socket_;
  Timer deadline_;
  Site site_;
  std::string peer_;
  Visitor visitor_;
  std::optional<proto::Refusal> over_limit_;
  Quota::Slot upload_slot_;
  std::size_t body_limit_ = 0;
  beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
  std::optional<http::response_serializer<http::string_body>> serializer_;
};

}  // namespace

void serve_http(Socket socket, Site site) {
  std::make_shared<HttpConnection>(std::move(socket), site)->start();
}

}  // namespace gridstep::server
