#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/node/matchmaker.hpp"
#include "server/node/router.hpp"
#include "server/node/shard.hpp"
#include "server/node/webhooks.hpp"
#include "server/replay/download.hpp"

namespace gridstep::server {

/// All of a server but its sockets, threads and clocks, which it is handed. So the same code runs
/// behind the network, and under the simulator. Safe to use from any thread.
class Node {
 public:
  struct Ports {
    /// With a `SharedStore`, the node is one of that store's cluster, and needs a dialer.
    Store& store;
    const Time& time;
    Entropy& entropy;
    Workers& workers;
    /// It has one shard on each.
    std::vector<Executor*> executors;
    Dialer* dialer = nullptr;
    /// For webhooks, and for keys that have a URL.
    HttpClient* http = nullptr;
  };
  struct Options {
    Limits limits;
    Access::Options access;
    /// 0 keeps every session.
    std::int64_t retention_seconds = 0;
    /// As `Services` has it.
    const ScriptLoader* watched = nullptr;
    WebhookOptions webhooks;
  };
  /// Where a new session should live, and who pays for it.
  struct Placement {
    Payer payer;
    /// As `Client::Origin` has them.
    std::size_t home = 0;
    std::string route;
    /// Someone is about to join it through this node.
    bool is_awaited = false;
  };

  struct Created {
    std::string id;
    /// Otherwise the plan stood for this earlier session.
    bool is_new = false;
  };

  Node(const proto::Catalog& catalog, const Ports& ports, const Options& options);
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node() { stop(); }

  /// Begins its own work: deadlines, retention, its calls and, in a cluster, the lease. Call it
  /// before the journal runs. `address` is where other nodes reach it. `on_lease_lost` is called
  /// once at most, on the first executor.
  void start(const std::string& address, Task on_lease_lost);
  /// Call before a game is offered. The journal keeps its order, so all of it is then stored before
  /// any of its sessions.
  void keep(const GameType& game);
  /// Has a worker do the chore again and again. It gives the pause before the next time.
  void repeat(const char* what, std::function<Duration()> chore);
  /// Pauses every session. Asks every client, and each that connects later, to come back after a
  /// restart.
  void shut_down();
  /// Drops all that is under way. Call it once no thread runs any more.
  void stop();
  /// Whether new sessions are welcome.
  bool ready();

  const Services& services() const { return services_; }
  Journal& journal() { return journal_; }
  Scheduler& scheduler() { return scheduler_; }
  Flows& flows() { return flows_; }
  /// Null unless it is one of several.
  Cluster* cluster() { return cluster_.get(); }
  Router& router() { return router_; }
  Matchmaker& matchmaker() { return matchmaker_; }
  const NodeThread& thread(std::size_t index = 0) const { return threads_.at(index); }
  Shard& shard(std::size_t index) { return shards_.at(index); }
  Shard& shard_of(const std::string& id) { return shards_[home_of(id)]; }

  // Each finds its session on whichever node, throws a `Refusal`, and may end on any thread.

  /// As `Shard::create`. If the plan stands for an earlier session, the creator joins that one.
  Flow<Created> create(Plan plan, Placement placement, const Arrival* creator = nullptr);
  Flow<> join(Arrival arrival);
  /// Ends once what the command did is committed. With no id, it is for the queue.
  Flow<AdminAnswer> command(std::string id, AdminCommand command);

  /// As `start_download`, once the log has all that the session's clients have seen.
  void download(std::string id, Wanted wanted, Asker asker, TakePiece take);

 private:
  std::string new_id(const Placement& placement) const;
  std::size_t home_of(const std::string& id) const;
  Flow<std::optional<Peer>> command_queue(AdminCommand command, AdminAnswer& answer);

  Journal journal_;
  Services services_;
  std::int64_t retention_seconds_;
  HttpClient* http_;
  WebhookOptions webhooks_;
  Scheduler scheduler_;
  std::unique_ptr<Cluster> cluster_;
  Flows flows_;
  std::deque<NodeThread> threads_;
  std::deque<Shard> shards_;
  Matchmaker matchmaker_;
  Router router_{*this};
};

}  // namespace gridstep::server
