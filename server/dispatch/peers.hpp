#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "proto/wire/requests.hpp"
#include "server/services/executor.hpp"
#include "server/store/shared_store.hpp"

// All that sessions need to know of a cluster. Every function may be called from any thread.
namespace gridstep::server {

class Call;

/// A client's line to the node that has its session.
class Relay {
 public:
  virtual ~Relay() = default;

  virtual void forward(std::string text, std::shared_ptr<const Call> call) = 0;
  /// The client has gone.
  virtual void drop() = 0;
};

/// A `join` for a session that another node has.
struct RelayedJoin {
  Node owner;
  proto::Join request;
  std::shared_ptr<const Call> call;
  /// When the client asked.
  Instant since;
  /// Called if the owner can't be reached, to ask again who has the session.
  Task retry;
};

/// The other nodes.
class Peers {
 public:
  virtual ~Peers() = default;

  /// As `SharedStore::claim`. It blocks, so it is for the workers.
  virtual std::optional<Node> claim(const std::string& session) = 0;
  virtual void relay(RelayedJoin join) = 0;
  /// How many clients this node relays.
  virtual std::size_t relayed() const = 0;
  /// Whom a client that another node relays counts against, given the value of `relay_header`.
  /// None if that doesn't hold this node's secret.
  virtual std::optional<std::string> relayed_address(std::string_view header) const = 0;
  /// False once this node has committed nothing for as long as a lease lasts.
  virtual bool in_touch() const = 0;
};

/// The owner's secret, a colon, and the client's address.
inline constexpr const char* relay_header = "Gridstep-Relay";

}  // namespace gridstep::server
