#include "server/server.hpp"

#include <condition_variable>
#include <csignal>
#include <memory>
#include <thread>

#include "server/cluster/cluster_node.hpp"
#include "server/http/routes.hpp"
#include "server/net/listener.hpp"

#include <boost/asio/signal_set.hpp>

namespace gridstep::server {
namespace {

// Gives the clients a moment to read their last frames and the close, then stops every thread.
void stop_when_drained(Timer& timer, Instant deadline, Router& router, const IoThreads& threads) {
  timer.expires_after(std::chrono::milliseconds(10));
  timer.async_wait([&, deadline](NetError) {
    if (router.connections() > 0 && timer.expiry() < deadline) {
      stop_when_drained(timer, deadline, router, threads);
      return;
    }
    for (const auto& thread : threads) thread->post([&io = *thread] { io.stop(); });
  });
}

void sweep(const std::stop_token& stop, Router& router, std::int64_t retention_seconds) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never_notified;
  while (!stop.stop_requested()) {
    std::chrono::milliseconds pause =
        std::chrono::seconds(std::min<std::int64_t>(retention_seconds, 60));
    try {
      if (router.expire(unix_time() - retention_seconds)) pause = std::chrono::milliseconds(200);
    } catch (const StoreError& error) {
      spdlog::error("can't look for old sessions: {}", error.what());
    }
    never_notified.wait_for(lock, stop, pause, [] { return false; });
  }
}

std::vector<IoExecutor> io_executors_of(const IoThreads& threads) {
  std::vector<IoExecutor> executors;
  executors.reserve(threads.size());
  for (const auto& thread : threads) executors.push_back(thread->get_executor());
  return executors;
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
  auto* const shared_store = dynamic_cast<SharedStore*>(&store);
  Journal journal(store);
  Services services{catalog, store, journal, options.limits, Access(options.jwt_secret)};
  journal.observe([&](auto duration) { services.metrics.observe_commit(duration); });
  Scheduler scheduler(services);
  std::optional<ClusterNode> node;
  Peers* const peers =
      shared_store ? &node.emplace(*shared_store, io_executors_of(threads)) : nullptr;
  Router router(services, scheduler, peers, executors);
  Routes routes(
      router, scheduler, peers,
      {Origins(options.allowed_origins), Addresses(options.trusted_proxies), options.viewed_file});
  Listener listener(options.host, options.port, threads, routes, services);

  Timer drain_timer(threads.front()->get_executor());
  std::optional<Ending> ending;
  const auto stop = [&](Ending why) {
    const bool is_stopping = ending.has_value();
    if (ending != Ending::signal) ending = why;
    if (is_stopping) return;
    // A node's sessions can't go on elsewhere until it has stopped.
    const std::chrono::milliseconds drain_time(node ? 300 : 3000);
    spdlog::info("shutting down");
    listener.close();
    router.shut_down();
    stop_when_drained(drain_timer, threads.front()->now() + drain_time, router, threads);
  };
  asio::signal_set signals(threads.front()->get_executor(), SIGINT, SIGTERM);
  signals.async_wait([&](NetError, int) { stop(Ending::signal); });
  const std::string address =
      options.advertise.empty() ? listener.reachable_address() : options.advertise;
  if (node) node->start(router, address, [&] { stop(Ending::lease_lost); });

  {
    const std::jthread committer([&](const std::stop_token& token) { journal.run(token); });
    std::jthread sweeper;
    if (options.retention_seconds > 0) {
      sweeper = std::jthread(sweep, std::ref(router), options.retention_seconds);
    }
    scheduler.start();
    on_listening(listener.url());
    loop_until_stopped(threads);
    scheduler.stop();
  }
  if (node) node->hand_over();
  for (const auto& thread : threads) thread->shutdown();
  return ending.value();
}

}  // namespace gridstep::server
