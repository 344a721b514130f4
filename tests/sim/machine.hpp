#pragma once

#include <deque>
#include <memory>
#include <string>

#include "server/http/routes.hpp"
#include "sim/event_loop.hpp"

namespace gridstep::sim {

struct Site;
class Connection;

/// One life of a real node, with its routes: from its start until it is killed. Its threads, its
/// workers and its clocks are events.
class Life final : public Process,
                   private server::Time,
                   private server::Workers,
                   private server::Dialer,
                   private server::HttpClient {
 public:
  Life(Site& site, class Machine& machine);
  Life(const Life&) = delete;
  Life& operator=(const Life&) = delete;
  ~Life() override;

  /// Throws a `StoreError` if it can't take a lease.
  void start();
  server::Node& node() { return *node_; }
  server::Routes& routes() { return *routes_; }
  std::size_t threads() const { return threads_.size(); }
  server::Executor& thread(std::size_t index);

  /// All that were made to it. They are told when it ends.
  std::vector<std::weak_ptr<Connection>> connections;

 private:
  class Thread;

  Instant now() const override;
  std::int64_t unix_millis() const override;
  void job_is_ready(bool is_quick) override;
  void commit_is_wanted() override;
  std::shared_ptr<server::Link> dial(std::size_t thread, const std::string& address,
                                     const std::string& credentials,
                                     std::shared_ptr<server::Link::Listener> listener) override;
  void send(Request request, std::function<void(Response)> then) override;
  void commit_after(Duration time);

  Site& site_;
  Machine& machine_;
  std::vector<std::unique_ptr<Thread>> threads_;
  const Thread* running_ = nullptr;
  bool is_ending_ = false;
  bool has_job_event_ = false;
  Instant next_commit_ = Instant::max();
  std::unique_ptr<server::Store> store_;
  std::unique_ptr<server::Node> node_;
  std::unique_ptr<server::Routes> routes_;
};

/// Where a node runs, under a supervisor that starts it again, and what is wrong there.
class Machine {
 public:
  Machine(Site& site, std::string its_name) : name(std::move(its_name)), site_(site) {}

  /// Null while the node is down.
  Life* life() const { return life_.get(); }
  void start();
  /// After a loss of power, nobody is told that its connections have ended.
  void kill(bool loses_power, Duration downtime);
  /// As on SIGTERM.
  void stop(Duration downtime);
  void switch_off() { life_.reset(); }

  const std::string name;
  /// How far its wall clock is from the truth.
  Duration clock_error{};
  /// What passes whenever it looks at the time.
  Duration slowness{};
  /// Until then its packets to and from clients and other nodes are held up.
  Instant cut_off_until;
  /// Until then each use of the store fails, or waits.
  Instant store_fails_until;
  Instant store_stalls_until;
  /// How many of its next commits are kept without its knowing.
  int answers_to_lose = 0;

 private:
  Site& site_;
  std::unique_ptr<Life> life_;
};

}  // namespace gridstep::sim
