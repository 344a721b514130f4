#include "server/net/connections.hpp"

#include <fmt/format.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <memory>

namespace gridstep::server {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

// The network's half of a client: one read and one write in flight, and no queue of its own.
class WebSocketConnection final : public Transport,
                                  public std::enable_shared_from_this<WebSocketConnection> {
 public:
  WebSocketConnection(Socket socket, Visitor visitor, Site site)
      : stream_(std::move(socket)), visitor_(std::move(visitor)), site_(site) {}

  void accept(const std::string& handshake) {
    const Limits& limits = site_.lobby.services().limits;
    stream_.set_option(
        websocket::stream_base::timeout{std::chrono::seconds(limits.handshake_seconds),
                                        std::chrono::seconds(limits.idle_seconds), true});
    stream_.auto_fragment(false);
    stream_.read_message_max(0);  // `on_read` has the limit, so that the client can be told of it.
    stream_.async_accept(asio::buffer(handshake), [self = shared_from_this()](NetError error) {
      if (error) return;
      self->client_ = self->site_.lobby.connect(self, self->visitor_.address, self->visitor_.route);
      self->read();
    });
  }

  void flush() override {
    asio::post(stream_.get_executor(), [self = shared_from_this()] { self->write(); });
  }

  void read_next() override {
    asio::post(stream_.get_executor(), [self = shared_from_this()] {
      self->wants_read_ = true;
      self->read_if_clear();
    });
  }

 private:
  // A client that doesn't read isn't read from, so it can't ask for more than it takes.
  void read_if_clear() {
    if (!wants_read_ || !client_ || client_->congested()) return;
    wants_read_ = false;
    read();
  }

  void read() {
    constexpr std::size_t piece_bytes = 16 << 10;
    stream_.async_read_some(buffer_, piece_bytes,
                            [self = shared_from_this()](NetError error, std::size_t) {
                              if (error) {
                                self->hang_up();
                              } else if (self->client_) {
                                self->on_read();
                              }
                            });
  }

  void on_read() {
    const std::size_t limit = site_.lobby.services().limits.message_bytes;
    too_long_ = too_long_ || buffer_.size() > limit;
    if (too_long_) buffer_.clear();
    if (!stream_.is_message_done()) {
      read();
      return;
    }

    if (std::exchange(too_long_, false)) {
      refuse(fmt::format("the message is over the size limit of {} bytes", limit));
    } else if (stream_.got_binary()) {
      refuse("a binary message; send JSON as text");
    } else {
      const auto* text = static_cast<const char*>(buffer_.data().data());
      site_.lobby.receive(client_, {text, buffer_.size()}, site_.home);
    }
    buffer_.clear();
    constexpr std::size_t kept_bytes = 4 << 10;
    if (buffer_.capacity() > kept_bytes) buffer_.shrink_to_fit();
  }

  void refuse(const std::string& cause) {
    client_->refuse({proto::ErrorCode::bad_message, cause});
    read_next();
  }

  void write() {
    if (writing_ || !client_) return;
    const std::optional<Client::Outgoing> outgoing = client_->take();
    read_if_clear();
    if (!outgoing) return;
    writing_ = true;
    if (outgoing->close) {
      close(*outgoing->close);
      return;
    }
    stream_.async_write(
        asio::buffer(*outgoing->message),
        [self = shared_from_this(), kept = outgoing->message](NetError error, std::size_t) {
          self->writing_ = false;
          error ? self->hang_up() : self->write();
        });
  }

  void close(const Client::Close& close) {
    websocket::close_reason reason(static_cast<std::uint16_t>(close.code));
    reason.reason.assign(close.reason.data(),
                         std::min(close.reason.size(), reason.reason.max_size()));
    stream_.async_close(reason, [self = shared_from_this()](NetError) { self->hang_up(); });
  }

  void hang_up() {
    if (!client_) return;
    site_.lobby.disconnect(std::exchange(client_, nullptr));
    visitor_.slot.reset();
    NetError ignored;
    std::ignore = stream_.next_layer().close(ignored);
  }

  websocket::stream<Socket, false> stream_;
  Visitor visitor_;
  Site site_;
  beast::flat_buffer buffer_;
  /// It holds this connection in turn, until `hang_up`.
  std::shared_ptr<Client> client_;
  bool wants_read_ = false;
  bool too_long_ = false;
  bool writing_ = false;
};

}  // namespace

void serve_websocket(Socket socket, const std::string& handshake, Visitor visitor, Site site) {
  std::make_shared<WebSocketConnection>(std::move(socket), std::move(visitor), site)
      ->accept(handshake);
}

}  // namespace gridstep::server
