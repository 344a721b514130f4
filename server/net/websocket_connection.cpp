#include "server/net/connections.hpp"

#include <fmt/format.h>

#include <array>
#include <memory>

#include "server/net/websocket_reader.hpp"

namespace gridstep::server {
namespace {

using websocket::Incoming;
using websocket::Opcode;
using Duration = Instant::duration;

// Most connections wait for a message of a hundred bytes, and only those that fill the short
// piece get the long one.
constexpr std::size_t short_piece = 256;
constexpr std::size_t long_piece = 16 << 10;
// Messages are copied together up to this size, to leave in one write.
constexpr std::size_t batch_bytes = 16 << 10;

// The network's half of a client. It queues nothing beyond the batch that is being written.
class WebSocketConnection final : public Transport,
                                  public std::enable_shared_from_this<WebSocketConnection> {
 public:
  WebSocketConnection(Socket socket, Visitor visitor, Site site)
      : socket_(std::move(socket)),
        timer_(socket_.get_executor()),
        visitor_(std::move(visitor)),
        site_(site),
        reader_(limits().message_bytes) {}

  void accept(std::string_view request) {
    socket_.non_blocking(true);
    websocket::Handshake handshake = websocket::answer_handshake(request);
    urgent_ = std::move(handshake.response);
    if (handshake.accepted) {
      client_ = site_.router.connect(shared_from_this(), visitor_.address, visitor_.route);
    }
    check_pulse();
    close_sent_ = !handshake.accepted;
    write();
  }

  void flush() override {
    asio::post(socket_.get_executor(), [self = shared_from_this()] { self->write(); });
  }

  void read_next() override {
    asio::post(socket_.get_executor(), [self = shared_from_this()] {
      self->in_call_ = false;
      self->read();
    });
  }

 private:
  static Instant now() { return std::chrono::steady_clock::now(); }
  /// A thread's connections pass one buffer round. Only one that can't write it all keeps it.
  static std::string& spare_batch() {
    thread_local std::string spare;
    return spare;
  }
  const Limits& limits() const { return site_.router.services().limits; }

  // A client that doesn't read isn't read from, so it can't ask for more than it takes.
  bool may_read() const {
    if (reading_ || !socket_.is_open()) return false;
    return close_sent_ || (!in_call_ && urgent_.empty() && !client_->congested());
  }

  void read() {
    if (!may_read()) return;
    if (!client_) unread_.clear();
    std::string_view rest = unread_;
    const std::optional<Incoming> incoming = rest.empty() ? std::nullopt : reader_.next(rest);
    unread_.erase(0, unread_.size() - rest.size());
    if (incoming) {
      take(*incoming);
    } else {
      receive();
    }
  }

  void receive() {
    const std::size_t kept = unread_.size();
    unread_.resize(filled_piece_ ? long_piece : short_piece);
    if (unread_.capacity() > 2 * unread_.size()) unread_.shrink_to_fit();
    reading_ = true;
    socket_.async_read_some(asio::buffer(unread_) + kept,
                            [self = shared_from_this(), kept](NetError error, std::size_t size) {
                              error ? self->hang_up() : self->on_receive(kept + size);
                            });
  }

  void on_receive(std::size_t size) {
    reading_ = false;
    filled_piece_ = size == unread_.size();
    unread_.resize(size);
    heard_ = now();
    pinged_ = false;
    read();
  }

  // Every way through leads to `read_next`, so other connections get their turn in between.
  void take(const Incoming& incoming) {
    using enum Incoming::Kind;
    in_call_ = true;
    if (incoming.kind == close || incoming.kind == violation) {
      send_close(incoming.payload);
      leave_router();
      flush();
    } else if (close_sent_) {
      // Only the client's own close is still of interest.
    } else if (incoming.kind == text) {
      site_.router.receive(client_, incoming.payload, site_.home);
      return;
    } else if (incoming.kind == ping) {
      websocket::append_frame(urgent_, Opcode::pong, incoming.payload);
      flush();
    } else if (incoming.kind == binary) {
      client_->refuse({proto::ErrorCode::bad_message, "a binary message; send JSON as text"});
    } else if (incoming.kind == too_long) {
      client_->refuse(
          {proto::ErrorCode::bad_message,
           fmt::format("the message is over the size limit of {} bytes", limits().message_bytes)});
    }
    read_next();
  }

  void write() {
    if (blocked_ || !socket_.is_open()) return;
    if (batch_.empty()) gather();
    if (!batch_.empty()) send_batch();
    if (batch_.empty()) {
      spare_batch().swap(batch_);
      batch_.shrink_to_fit();
    }
    if (NetError ignored; !client_ && batch_.empty() && urgent_.empty()) {
      // Closing outright, with bytes unread, could cost the client the close frame.
      std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
    }
    read();
  }

  void gather() {
    batch_.swap(spare_batch());
    batch_ += std::exchange(urgent_, {});
    more_waits_ = !close_sent_;
    while (more_waits_ && batch_.size() < batch_bytes && !tail_) {
      const std::optional<Client::Outgoing> outgoing = client_->take();
      if (!outgoing) {
        more_waits_ = false;
      } else if (const auto& close = outgoing->close) {
        send_close(websocket::close_payload(static_cast<int>(close->code), close->reason));
        batch_ += std::exchange(urgent_, {});
        more_waits_ = false;
      } else if (const std::string& text = *outgoing->message; text.size() < batch_bytes) {
        websocket::append_frame(batch_, Opcode::text, text);
      } else {
        websocket::append_header(batch_, Opcode::text, text.size());
        tail_ = outgoing->message;
      }
    }
  }

  void send_batch() {
    const std::array<asio::const_buffer, 2> parts{
        asio::buffer(batch_) + written_,
        tail_ ? asio::buffer(*tail_) + (std::max(written_, batch_.size()) - batch_.size())
              : asio::const_buffer()};
    NetError error;
    const std::size_t size =
        tail_ ? socket_.write_some(parts, error) : socket_.write_some(parts[0], error);
    if (error && error != asio::error::would_block) {
      hang_up();
    } else if (size < asio::buffer_size(parts)) {
      written_ += size;
      blocked_ = true;
      socket_.async_wait(Socket::wait_write, [self = shared_from_this()](NetError) {
        self->blocked_ = false;
        self->more_waits_ = true;
        self->write();
      });
    } else {
      batch_.clear();
      tail_.reset();
      written_ = 0;
      if (more_waits_ || !urgent_.empty()) flush();
    }
  }

  void send_close(std::string_view payload) {
    if (std::exchange(close_sent_, true)) return;
    websocket::append_frame(urgent_, Opcode::close, payload);
    check_pulse_at(now() + std::chrono::seconds(limits().handshake_seconds));
  }

  // A client is pinged after three quarters of the idle time, and has the rest to show any life.
  void check_pulse() {
    if (close_sent_ || pinged_) {
      hang_up();
      return;
    }
    const Duration quarter = Duration(std::chrono::seconds(limits().idle_seconds)) / 4;
    // Checks fall on a common grid, so one wake-up of the thread serves many idle connections.
    const Duration grid = quarter / 32;
    pinged_ = now() - heard_ >= 3 * quarter - 2 * grid;
    const Instant next = pinged_ ? now() + quarter : heard_ + 3 * quarter;
    check_pulse_at(next - next.time_since_epoch() % grid);
    if (!pinged_) return;
    websocket::append_frame(urgent_, Opcode::ping, "");
    write();
  }

  void check_pulse_at(Instant when) {
    timer_.expires_at(when);
    timer_.async_wait([weak = weak_from_this()](NetError replaced) {
      // The timer may have been set anew just as it ran out.
      const auto self = weak.lock();
      if (self && !replaced && self->timer_.expiry() <= now()) self->check_pulse();
    });
  }

  void leave_router() {
    if (client_) site_.router.disconnect(std::exchange(client_, nullptr));
  }

  void hang_up() {
    close_sent_ = true;
    leave_router();
    visitor_.slot.reset();
    NetError ignored;
    std::ignore = socket_.close(ignored);
  }

  Socket socket_;
  Timer timer_;
  Visitor visitor_;
  Site site_;
  /// It holds this connection in turn. Once it is gone, whatever is read is thrown away.
  std::shared_ptr<Client> client_;

  websocket::Reader reader_;
  std::string unread_;
  Instant heard_ = now();
  bool filled_piece_ = false;
  bool reading_ = false;
  /// The last message is still being dealt with.
  bool in_call_ = false;
  bool pinged_ = false;

  /// The handshake and control frames, which start the next batch.
  std::string urgent_;
  std::string batch_;
  /// A long message that ends the batch. Many may be sent it, so it isn't copied.
  Message tail_;
  std::size_t written_ = 0;
  bool more_waits_ = false;
  bool blocked_ = false;
  bool close_sent_ = false;
};

}  // namespace

void serve_websocket(Socket socket, const std::string& handshake, Visitor visitor, Site site) {
  std::make_shared<WebSocketConnection>(std::move(socket), std::move(visitor), site)
      ->accept(handshake);
}

}  // namespace gridstep::server
