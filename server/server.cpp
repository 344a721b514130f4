#include "server/server.hpp"

#include <atomic>
#include <csignal>
#include <memory>
#include <thread>

#include "server/http/routes.hpp"
#include "server/net/listener.hpp"
#include "server/net/websocket_dialer.hpp"
#include "server/node/node.hpp"
#include "server/system/curl_client.hpp"
#include "server/system/system_entropy.hpp"
#include "server/system/system_time.hpp"
#include "server/system/worker_threads.hpp"

#include <boost/asio/signal_set.hpp>

namespace gridstep::server {
namespace {

using namespace std::chrono_literals;

// Gives the clients a moment to read their last frames and the close, then stops every thread.
Flow<> stop_when_drained(Node& node, const IoThreads& threads) {
  // A node's sessions can't go on elsewhere until it has stopped.
  const Time& time = node.services().time;
  const Instant deadline = time.now() + (node.cluster() ? 300ms : 3s);
  do {
    co_await node.thread().sleep(10ms);
  } while (node.router().connections() > 0 && time.now() < deadline);
  for (const auto& thread : threads) thread->post([&io = *thread] { io.stop(); });
}

// Whoever waits for this may send a token at once. The server doesn't wait, since a player who
// comes back needs no key.
Flow<> announce_with_keys(Node& node, Task announce) {
  while (node.services().access.awaits_keys()) {
    co_await node.thread().enter();
    co_await node.thread().sleep(5ms);
  }
  announce();
}

bool makes_calls(const ServerOptions& options) {
  const auto& keys = options.access.keys;
  return !options.webhooks.url.empty() || (keys && !keys->urls().empty());
}

void keep_files_loaded(Node& node, const ServerOptions& options, std::atomic<bool>& hung_up) {
  if (options.scripts) {
    node.repeat("load the scripts", [&]() -> Duration {
      const auto keep = [&](const GameType& game) { node.keep(game); };
      if (hung_up.exchange(false) || options.watches) options.scripts->reload(keep);
      return 100ms;
    });
  }
  if (options.access.keys) {
    node.repeat("reload the keys", [&]() -> Duration {
      options.access.keys->reload();
      return 1s;
    });
  }
}

void note_each(asio::signal_set& signals, std::atomic<bool>& has_come) {
  signals.async_wait([&](NetError error, int) {
    if (error) return;
    has_come = true;
    note_each(signals, has_come);
  });
}

void loop_until_stopped(const IoThreads& threads) {
  std::vector<std::jthread> others;
  for (std::size_t i = 1; i < threads.size(); ++i)
    others.emplace_back(&IoThread::loop, threads[i].get());
  threads.front()->loop();
}

}  // namespace

Ending run_server(const ServerOptions& options, const proto::Catalog& catalog, Store& store,
                  const std::function<void(const std::string&)>& on_listening) {
  IoThreads threads;
  std::vector<Executor*> executors;
  executors.reserve(static_cast<std::size_t>(options.threads));
  for (int i = 0; i < options.threads; ++i) {
    executors.push_back(threads.emplace_back(std::make_unique<IoThread>()).get());
  }
  const SystemTime time;
  SystemEntropy entropy;
  WorkerThreads workers;
  WebSocketDialer dialer(threads);
  auto http = makes_calls(options) ? std::make_unique<CurlClient>(options.ca_file) : nullptr;
  Node node(catalog, {store, time, entropy, workers, executors, &dialer, http.get()},
            {options.limits, options.access, options.retention_seconds,
             options.watches ? options.scripts : nullptr, options.webhooks});
  Routes routes(node, {Origins(options.allowed_origins), Addresses(options.trusted_proxies),
                       options.viewed_file, options.admin_key, options.www});
  Listener listener(options.host, options.port, threads, routes, node.services());

  std::optional<Ending> ending;
  const auto stop = [&](Ending why) {
    const bool is_stopping = ending.has_value();
    if (ending != Ending::signal) ending = why;
    if (is_stopping) return;
    spdlog::info("shutting down");
    listener.close();
    node.shut_down();
    node.flows().start(stop_when_drained(node, threads));
  };
  asio::signal_set signals(threads.front()->get_executor(), SIGINT, SIGTERM);
  signals.async_wait([&](NetError, int) { stop(Ending::signal); });
  std::atomic<bool> hung_up = false;
  asio::signal_set hang_ups(threads.front()->get_executor(), SIGHUP);
  note_each(hang_ups, hung_up);

  node.start(options.advertise.empty() ? listener.reachable_address() : options.advertise,
             [&] { stop(Ending::lease_lost); });
  keep_files_loaded(node, options, hung_up);
  node.flows().start(announce_with_keys(node, [&, url = listener.url()] { on_listening(url); }));
  workers.start(node.services(), node.scheduler());
  loop_until_stopped(threads);
  http.reset();
  workers.stop();

  if (node.cluster()) node.cluster()->hand_over();
  node.stop();
  for (const auto& thread : threads) thread->shutdown();
  return ending.value();
}

}  // namespace gridstep::server
