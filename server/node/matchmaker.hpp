#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "server/cluster/peer_messages.hpp"
#include "server/node/node_thread.hpp"
#include "server/node/pool.hpp"
#include "server/node/shard.hpp"

namespace gridstep::server {

class Node;

struct Withdrawn {};
/// How a wait in the queue ends.
using QueueOutcome = std::variant<Matched, Withdrawn, Conversation::Close, proto::Refusal>;

/// The queue. It is only in memory: a match counts from when its session is committed, with a seat
/// reserved for each player. It lives on the node's first thread, and may be called from any.
class Matchmaker {
 public:
  /// One player's place in it.
  struct Ticket;
  using TicketPtr = std::shared_ptr<Ticket>;

  explicit Matchmaker(Node& node);

  /// `on_queued` may be called more than once, on any thread.
  TicketPtr make_ticket(const proto::Match& request, const Arrival& arrival, Task on_queued) const;
  Flow<QueueOutcome> wait(TicketPtr ticket);
  /// It has no effect if the player is being matched already.
  void withdraw(TicketPtr ticket);
  /// Refuses the player's tickets. Once it has ended, no session will be made for one of them.
  Flow<> forget(std::string player);
  /// On the first thread.
  std::size_t waiting_in(const std::string& room) const;

 private:
  Flow<> screen(Ticket& ticket);
  void add_to_pool(const TicketPtr& ticket);
  TicketPtr take_from_pool(Pool::Number number);
  /// At once if it is in a pool, and otherwise instead of going into one.
  void end(Ticket& ticket, QueueOutcome outcome);
  Flow<> pass_time();
  void start_seating(const Pool::Group& numbers);
  Flow<> seat(std::vector<TicketPtr> group);

  Node& node_;
  const NodeThread& thread_;
  Pool::Number last_number_ = 0;
  /// All that wait, in a pool or not.
  std::map<Pool::Number, TicketPtr> tickets_;
  std::map<std::string, Pool> pools_;
  std::unordered_map<std::string, Pool::Number> by_identity_;
  bool is_passing_time_ = false;
};

}  // namespace gridstep::server
