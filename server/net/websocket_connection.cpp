#include "server/net/connections.hpp"

#include <fmt/format.h>

#include <array>
#include <list>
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
// A client that has been sent this much since it last spoke is pinged. So one that reads slowly,
// but steadily, meets pings to answer, however much lies in the buffers before it.
constexpr std::size_t bytes_between_pings = 16 << 10;
// A client that leaves this much of pongs unread isn't read from.
constexpr std::size_t most_urgent_bytes = 1 << 10;

// The network's half of a client. It queues nothing beyond the batch that is being written, and
// reads a few messages ahead, so that it hears pongs and the client's leaving while the server
// works.
class WebSocketConnection final : public Transport,
                                  public std::enable_shared_from_this<WebSocketConnection> {
 public:
  WebSocketConnection(Socket socket, const Limits& limits)
      : socket_(std::move(socket)),
        timer_(socket_.get_executor()),
        limits_(limits),
        reader_(limits.message_bytes) {}

  void accept(Upgrade upgrade, const Home& home) {
    slot_ = std::move(upgrade.slot);
    unread_ = std::move(upgrade.unread);
    urgent_ = websocket::acceptance(*upgrade.request.header("Sec-WebSocket-Key"));
    client_ = home.site.converse(shared_from_this(), upgrade.request, home.thread);
    check_pulse();
    write();
  }

  void flush() override {
    asio::post(socket_.get_executor(), [self = shared_from_this()] { self->write(); });
  }

  void read_next() override {
    // Mostly no other message is here, and there is nothing to come back for.
    if (socket_.get_executor().running_in_this_thread() && waiting_.empty() && !abandoned_ &&
        (reading_ || unread_.empty())) {
      in_call_ = false;
      return;
    }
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

  void read() {
    pass_on();
    if (reading_ || yielding_ || !socket_.is_open()) return;
    if (!close_sent_ && (has_read_enough() || urgent_.size() > most_urgent_bytes)) return;

    if (abandoned_) unread_.clear();
    std::string_view rest = unread_;
    std::optional<Incoming> incoming = rest.empty() ? std::nullopt : reader_.next(rest);
    unread_.erase(0, unread_.size() - rest.size());
    incoming ? take(*std::move(incoming)) : receive();
  }

  bool has_read_enough() const {
    constexpr std::size_t most_waiting = 16;
    return waiting_.size() >= most_waiting ||
           (!waiting_.empty() && waiting_.back().payload.size() > long_piece);
  }

  // A client that doesn't read isn't listened to, so it can't ask for more than it takes. What one
  // sent before it went still counts.
  void pass_on() {
    if (in_call_ || !client_) return;
    if (waiting_.empty()) {
      if (abandoned_) std::exchange(client_, nullptr)->end();
    } else if (!client_->congested()) {
      const Incoming message = std::move(waiting_.front());
      waiting_.pop_front();
      deliver(message);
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
    bytes_since_heard_ = 0;
    note_life();
    read();
  }

  void note_life() {
    heard_ = now();
    pinged_ = false;
  }

  void take(Incoming incoming) {
    using enum Incoming::Kind;
    if (incoming.kind == close || incoming.kind == violation) {
      send_close(incoming.payload);
      abandon();
      flush();
    } else if (incoming.kind == ping && !close_sent_) {
      websocket::append_frame(urgent_, Opcode::pong, incoming.payload);
      flush();
    } else if (incoming.kind != pong && !close_sent_) {
      waiting_.push_back(std::move(incoming));
      read();
      return;
    }
    // Other connections get their turn before the next frame.
    yielding_ = true;
    asio::post(socket_.get_executor(), [self = shared_from_this()] {
      self->yielding_ = false;
      self->read();
    });
  }

  void deliver(const Incoming& message) {
    in_call_ = true;
    if (message.kind == Incoming::Kind::text) {
      client_->receive(message.payload);
      return;
    }
    client_->refuse({proto::ErrorCode::bad_message,
                     message.kind == Incoming::Kind::binary
                         ? "a binary message; send JSON as text"
                         : fmt::format("the message is over the size limit of {} bytes",
                                       limits_.message_bytes)});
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
    if (NetError ignored; abandoned_ && batch_.empty() && urgent_.empty()) {
      // Closing outright, with bytes unread, could cost the client the close frame.
      std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
    }
    read();
  }

  void gather() {
    batch_.swap(spare_batch());
    batch_ += std::exchange(urgent_, {});
    more_waits_ = !close_sent_;
    if (more_waits_ && bytes_since_heard_ >= bytes_between_pings) {
      bytes_since_heard_ = 0;
      websocket::append_frame(batch_, Opcode::ping, "");
    }
    while (more_waits_ && batch_.size() < batch_bytes && !tail_) {
      const std::optional<Conversation::Outgoing> outgoing = client_->take();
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
    bytes_since_heard_ += size;
    if (error && error != asio::error::would_block) {
      hang_up();
    } else if (size < asio::buffer_size(parts)) {
      written_ += size;
      blocked_ = true;
      socket_.async_wait(Socket::wait_write, [self = shared_from_this()](NetError) {
        self->blocked_ = false;
        self->note_life();  // Only a client that reads makes room.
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
    check_pulse_at(now() + std::chrono::seconds(limits_.handshake_seconds));
  }

  // A client is pinged after three quarters of the idle time, and has the rest to show any life.
  void check_pulse() {
    // Its pongs lie behind messages that the server has yet to come to. So does its leaving, which
    // shows only when a write fails.
    const bool is_unheard = has_read_enough() && !blocked_;
    if (is_unheard) note_life();
    if (pinged_ && !close_sent_) {
      const std::string reason = fmt::format("silent for the limit of {} s", limits_.idle_seconds);
      send_close(websocket::close_payload(static_cast<int>(CloseCode::silent), reason));
      write();
    }
    if (close_sent_) {
      hang_up();
      return;
    }
    const Duration quarter = Duration(std::chrono::seconds(limits_.idle_seconds)) / 4;
    // Checks fall on a common grid, so one wake-up of the thread serves many idle connections.
    const Duration grid = quarter / 32;
    pinged_ = now() - heard_ >= 3 * quarter - 2 * grid;
    const Instant next = pinged_ || is_unheard ? now() + quarter : heard_ + 3 * quarter;
    check_pulse_at(next - next.time_since_epoch() % grid);
    if (!pinged_ && !is_unheard) return;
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

  void abandon() {
    if (!std::exchange(abandoned_, true)) client_->abandon();
    pass_on();
  }

  void hang_up() {
    close_sent_ = true;
    abandon();
    slot_.reset();
    NetError ignored;
    std::ignore = socket_.close(ignored);
  }

  Socket socket_;
  Timer timer_;
  const Limits& limits_;
  Quota::Slot slot_;
  /// It holds this connection in turn, until it has ended.
  std::shared_ptr<Conversation> client_;
  /// From then on, whatever is read is thrown away.
  bool abandoned_ = false;

  websocket::Reader reader_;
  std::string unread_;
  /// Whole messages, for when the server is ready for them.
  std::list<Incoming> waiting_;
  Instant heard_ = now();
  std::size_t bytes_since_heard_ = 0;
  bool filled_piece_ = false;
  bool reading_ = false;
  bool yielding_ = false;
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

void serve_websocket(Socket socket, Upgrade upgrade, Home home) {
  std::make_shared<WebSocketConnection>(std::move(socket), home.services.limits)
      ->accept(std::move(upgrade), home);
}

}  // namespace gridstep::server
