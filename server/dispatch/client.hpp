#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gridstep/game.hpp"
#include "proto/wire/refusal.hpp"
#include "server/services/rate_limit.hpp"
#include "server/services/services.hpp"

namespace gridstep::server {

/// Written once, and shared by all who are sent it.
using Message = std::shared_ptr<const std::string>;
inline Message share(std::string text) {
  return std::make_shared<const std::string>(std::move(text));
}

enum class CloseCode { internal_error = 1011, restart = 1012, try_again = 1013, replaced = 4001 };

/// The network's side of a connection. Both may be called from any thread, and must not call back.
class Transport {
 public:
  virtual ~Transport() = default;

  /// Asks it to call `Client::take` until that gives nothing.
  virtual void flush() = 0;
  /// The last message has been dealt with.
  virtual void read_next() = 0;
};

/// A connection as sessions see it, safe to use from any thread. Its messages leave in order, each
/// once its ticket is committed.
class Client : public std::enable_shared_from_this<Client> {
 public:
  struct Close {
    CloseCode code;
    std::string reason;
  };
  /// One of the two is set.
  struct Outgoing {
    Message message;
    std::optional<Close> close;
  };
  struct Membership {
    std::string session;
    const GameType* game = nullptr;
    bool realtime = false;
    /// In place of those two, if the session is on another node.
    std::shared_ptr<Relay> relay;
  };

  /// `address` is what its sessions count against, or empty.
  Client(std::shared_ptr<Transport> transport, const Services& services, std::string address,
         std::string route);

  const std::string& address() const { return address_; }
  /// The hint that a load balancer chose this node by, or empty.
  const std::string& route() const { return route_; }
  /// Counts a real-time message. Only while its `Call` is held.
  bool within_rate(Instant now) { return rate_.allows(now, services_.limits.messages_per_second); }

  void send(Message message, Ticket ticket = 0);
  void refuse(const proto::Refusal& refusal);
  /// After all that was sent before. Whatever is sent later is dropped.
  void close(CloseCode code, std::string reason);

  /// Keeps a place in line for messages that are still being made. `fill` or `abort` must follow.
  void reserve();
  void fill(std::vector<Message> messages);
  /// Drops all that waits, and closes.
  void abort(CloseCode code, std::string reason);

  std::optional<Outgoing> take();
  /// So much waits that the client should be given time to read.
  bool congested();
  bool closing();
  /// A hint that it is about to be sent something.
  void prefetch() const;
  void read_next() { transport_->read_next(); }

  /// False if the connection has gone in the meantime.
  [[nodiscard]] bool enter(Membership membership);
  void exit();
  Membership membership();
  /// Marks the connection as gone, and returns the session that must hear of it.
  Membership hang_up();

 private:
  struct Queued {
    /// Null for a reserved place.
    Message message;
    Ticket ticket = 0;
    std::size_t counted_bytes = 0;
  };

  void drop_all(Close close);
  void wake_transport();

  std::shared_ptr<Transport> transport_;
  const Services& services_;
  std::string address_;
  std::string route_;
  RateLimit rate_;

  std::mutex mutex_;
  /// A list takes no memory while it is empty, which is nearly always.
  std::list<Queued> queue_;
  std::size_t unsent_ = 0;
  std::optional<Close> close_;
  /// The transport has found nothing to take, and won't look again unless it is told to.
  bool asleep_ = true;
  Membership membership_;
  bool gone_ = false;
};

/// One message being dealt with. The connection's next is read when the last pointer to this goes,
/// so a client's messages take effect in order, and keeping one is back-pressure.
class Call {
 public:
  explicit Call(std::shared_ptr<Client> client) : client_(std::move(client)) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { client_->read_next(); }

  const std::shared_ptr<Client>& client() const { return client_; }

 private:
  std::shared_ptr<Client> client_;
};
using CallPtr = std::shared_ptr<const Call>;

}  // namespace gridstep::server
