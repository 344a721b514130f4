#include "sim/machine.hpp"

#include <utility>

#include "sim/connection.hpp"
#include "sim/site.hpp"
#include "sim/watched_store.hpp"

namespace gridstep::sim {

// Its tasks keep their order, but other threads and the workers come between them by chance.
class Life::Thread final : public server::Executor {
 public:
  explicit Thread(Life& life) : life_(life), loop_(life.site_.loop) {}

  void post(Task task) override {
    if (life_.is_ending_) return;
    tasks_.push_back(std::move(task));
    if (!std::exchange(is_due_, true))
      loop_.at(loop_.now() + loop_.between(0us, 300us), life_, [this] { run(); });
  }
  void at(Instant when, Task task) override {
    assert_this_thread();
    loop_.at(when, life_, [this, task = std::move(task)]() mutable {
      tasks_.push_back(std::move(task));
      if (!std::exchange(is_due_, true)) run();
    });
  }
  bool is_this_thread() const override { return life_.running_ == this; }
  void clear() { std::ignore = std::exchange(tasks_, {}); }

 private:
  void run() {
    life_.running_ = this;
    for (int left = loop_.between(1, 12); left > 0 && !tasks_.empty(); --left) {
      const Task task = std::move(tasks_.front());
      tasks_.pop_front();
      task();
    }
    life_.running_ = nullptr;
    is_due_ = !tasks_.empty();
    if (is_due_) loop_.at(loop_.now() + loop_.between(1us, 100us), life_, [this] { run(); });
  }

  Life& life_;
  EventLoop& loop_;
  std::deque<Task> tasks_;
  bool is_due_ = false;
};

Life::Life(Site& site, Machine& machine)
    : site_(site), machine_(machine), store_(open_watched_store(site, machine)) {
  std::vector<server::Executor*> executors;
  for (int left = site.loop.between(1, 2); left > 0; --left)
    executors.push_back(threads_.emplace_back(std::make_unique<Thread>(*this)).get());
  node_ = std::make_unique<server::Node>(
      site.catalog, server::Node::Ports{*store_, *this, site.entropy, *this, executors, this, this},
      site.options);
  routes_ = std::make_unique<server::Routes>(
      *node_, server::Routes::Options{server::Origins({}), server::Addresses({}), "", admin_key});
}

Life::~Life() {
  is_ending_ = true;
  for (const auto& thread : threads_) thread->clear();
  node_->stop();
  for (const std::weak_ptr<Connection>& weak : connections) {
    if (const auto connection = weak.lock()) connection->lose_server(0s);
  }
  site_.loop.drop_events_of(*this);
  routes_.reset();
  node_.reset();
  site_.loop.drop_events_of(*this);
}

void Life::start() {
  node_->start(machine_.name, [this] { machine_.stop(100ms); });
}

server::Executor& Life::thread(std::size_t index) {
  return *threads_.at(index);
}

Instant Life::now() const {
  site_.loop.spend(machine_.slowness);
  return site_.loop.now();
}

std::int64_t Life::unix_millis() const {
  return site_.loop.unix_millis() + machine_.clock_error / 1ms;
}

void Life::job_is_ready(bool /*is_quick*/) {
  if (std::exchange(has_job_event_, true)) return;
  EventLoop& loop = site_.loop;
  loop.at(loop.now() + loop.between(10us, loop.one_in(20) ? 50ms : 1ms), *this, [this, &loop] {
    has_job_event_ = false;
    const bool is_stalled = loop.now() < machine_.store_stalls_until;
    if (node_->scheduler().run_slice(is_stalled)) {
      job_is_ready(false);
    } else if (is_stalled) {
      loop.at(machine_.store_stalls_until, *this, [this] { job_is_ready(false); });
    }
  });
}

void Life::commit_is_wanted() {
  commit_after(node_ && node_->journal().is_awaited() ? Duration()
                                                      : server::Journal::longest_delay);
}

void Life::commit_after(Duration time) {
  EventLoop& loop = site_.loop;
  const Instant when = std::max(loop.now() + time, machine_.store_stalls_until) +
                       loop.between(200us, loop.one_in(30) ? 100ms : 3ms);
  if (when >= next_commit_) return;
  next_commit_ = when;
  loop.at(when, *this, [this, when] {
    if (next_commit_ != when) return;
    next_commit_ = Instant::max();
    server::Journal& journal = node_->journal();
    if (!journal.commit_waiting()) {
      commit_after(server::Journal::retry_after);
    } else if (!journal.rest()) {
      commit_is_wanted();
    }
  });
}

std::shared_ptr<server::Link> Life::dial(std::size_t thread, const std::string& address,
                                         const std::string& credentials,
                                         std::shared_ptr<server::Link::Listener> listener) {
  const Connection::Caller caller{.name = machine_.name,
                                  .address = "10.0.0.1",
                                  .credentials = credentials,
                                  .machine = &machine_,
                                  .thread = threads_.at(thread).get()};
  const auto connection =
      Connection::dial(site_, site_.machine(address), caller, std::move(listener));
  return connection;
}

void Life::send(Request request, std::function<void(Response)> then) {
  site_.receiver.take(machine_, request, std::move(then));
}

void Machine::start() {
  if (life_) return;
  site_.loop.trace("{} starts", name);
  try {
    life_ = std::make_unique<Life>(site_, *this);
    life_->start();
  } catch (const server::StoreError&) {
    kill(false, 1s);
  }
}

void Machine::kill(bool loses_power, Duration downtime) {
  site_.loop.trace("{} {}", name, loses_power ? "loses power" : "ends");
  if (life_ && loses_power) {
    for (const std::weak_ptr<Connection>& weak : life_->connections) {
      if (const auto connection = weak.lock()) connection->lose_server(60s);
    }
  }
  life_.reset();
  site_.loop.after(downtime, [this] { start(); });
}

void Machine::stop(Duration downtime) {
  if (!life_ || life_->node().router().is_shutting_down()) return;
  site_.loop.trace("{} shuts down", name);
  life_->node().shut_down();
  site_.loop.at(site_.loop.now() + 300ms, *life_, [this, downtime] {
    server::Node& node = life_->node();
    node.journal().commit_waiting();
    if (node.cluster()) node.cluster()->hand_over();
    kill(false, downtime);
  });
}

}  // namespace gridstep::sim
