#include "sim/run.hpp"

#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

#include "sim/audit.hpp"
#include "sim/backend.hpp"
#include "sim/faults.hpp"

namespace gridstep::sim {
namespace {

// The nodes' log goes into the trace. No fault excuses a line about a programmer's error.
class TraceSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 public:
  explicit TraceSink(EventLoop& loop) : loop_(loop) {}

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    const std::string line(message.payload.begin(), message.payload.end());
    loop_.trace("log: {}", line);
    if (line.starts_with("a handler failed") || line.starts_with("a background job failed"))
      loop_.fail("", line);
  }
  void flush_() override {}

  EventLoop& loop_;
};

void set_up(Site& site) {
  EventLoop& loop = site.loop;
  server::Limits& limits = site.options.limits;
  limits.deserted_seconds = loop.one_in(2) ? 1 : 20;
  limits.abandon_seconds = 40;
  limits.arrival_seconds = 10;
  if (loop.one_in(4)) limits.cpu_percent_per_address = 1;
  site.options.access.secret = jwt_secret;
  if (loop.one_in(3)) site.options.retention_seconds = loop.between(30, 120);
  if (loop.one_in(2)) site.options.webhooks = {"the simulated receiver", {"a webhook's key"}};

  const int nodes = loop.between(1, 3);
  site.has_shared_store = nodes > 1 || loop.one_in(4);
  for (int number = 1; number <= nodes; ++number)
    site.machines.emplace_back(site, fmt::format("node-{}", number)).start();
}

void play(Site& site, std::deque<Player>& players, const Backend& backend) {
  EventLoop& loop = site.loop;
  // 1. Play under faults.
  const Duration length = loop.between(2min, 8min);
  start_faults(site, loop.now() + length);
  loop.run_for(length + 10s);

  // 2. The faults stop. A connection that was cut may be taken for good for a minute more.
  loop.trace("the faults have stopped");
  repair(site);
  loop.run_for(75s);
  site.is_calm = true;
  loop.run_for(20s);

  // 3. Everybody finishes, and what they have left is abandoned.
  loop.trace("nobody begins anything new");
  site.is_closing = true;
  const auto is_over = [&] {
    return backend.is_idle() && std::ranges::all_of(players, &Player::is_idle);
  };
  for (int seconds = 0; !is_over() && !loop.has_failed(); ++seconds) {
    if (seconds == 200) loop.fail("", "a player or the backend never finishes");
    loop.run_for(1s);
  }
  loop.run_for(std::chrono::seconds(site.options.limits.abandon_seconds) + 50s);
}

}  // namespace

Report run(const proto::Catalog& catalog, std::uint64_t seed, bool traces) {
  Site site(catalog, seed, traces);
  EventLoop& loop = site.loop;
  spdlog::set_default_logger(
      std::make_shared<spdlog::logger>("", std::make_shared<TraceSink>(loop)));
  spdlog::set_level(traces ? spdlog::level::info : spdlog::level::err);
  set_up(site);
  {
    std::deque<Player> players;
    for (int left = loop.between(3, 8); left > 0; --left)
      players.emplace_back(site, static_cast<int>(players.size()));
    const Backend backend(site, players);
    play(site, players, backend);
    audit(site);
    for (Machine& machine : site.machines) machine.switch_off();
  }
  loop.drop_all();
  spdlog::set_default_logger(std::make_shared<spdlog::logger>(""));
  return {loop.failure(),
          loop.subject(),
          loop.lines(),
          loop.digest(),
          loop.now().time_since_epoch(),
          site.ledger.visited.size()};
}

}  // namespace gridstep::sim
