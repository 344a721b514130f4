#include "server/server.hpp"

#include <condition_variable>
#include <csignal>
#include <memory>
#include <thread>

#include "server/cluster/cluster_node.hpp"
#include "server/http/viewer.hpp"
#include "server/net/connections.hpp"
#include "server/net/io_thread.hpp"
#include "server/replay/scheduler.hpp"

#include <boost/asio/ip/host_name.hpp>
#include <boost/asio/signal_set.hpp>

namespace gridstep::server {
namespace {

using asio::ip::tcp;
using IoThreads = std::vector<std::unique_ptr<IoThread>>;

// Accepts on the first thread, and deals the connections out to all of them.
class Listener {
 public:
  Listener(const ServerOptions& options, const IoThreads& threads, Router& router, Viewer& viewer)
      : options_(options),
        threads_(threads),
        router_(router),
        viewer_(viewer),
        addresses_(options.trusted_proxies),
        acceptor_(threads.front()->get_executor()),
        pause_(threads.front()->get_executor()) {
    try {
      tcp::resolver resolver(acceptor_.get_executor());
      const tcp::endpoint endpoint =
          *resolver.resolve(options.host, std::to_string(options.port)).begin();
      acceptor_.open(endpoint.protocol());
      acceptor_.set_option(tcp::acceptor::reuse_address(true));
      acceptor_.bind(endpoint);
      acceptor_.listen();
    } catch (const boost::system::system_error& error) {
      throw std::runtime_error(fmt::format("can't listen on {}:{}: {}", options.host, options.port,
                                           error.code().message()));
    }
    accept();
  }

  std::string url() const { return "http://" + with_port(options_.host); }

  std::string address_for_peers() const {
    if (!options_.advertise.empty()) return options_.advertise;
    const bool everywhere = acceptor_.local_endpoint().address().is_unspecified();
    return with_port(everywhere ? asio::ip::host_name() : options_.host);
  }

  void close() { acceptor_.close(); }

 private:
  std::string with_port(const std::string& host) const {
    const bool is_v6 = host.find(':') != std::string::npos;
    return fmt::format("{}:{}", is_v6 ? "[" + host + "]" : host, acceptor_.local_endpoint().port());
  }

  void accept() {
    const std::size_t home = accepted_++ % threads_.size();
    acceptor_.async_accept(
        threads_[home]->get_executor(), [this, home](NetError error, Socket socket) {
          if (!acceptor_.is_open()) return;
          if (error) {
            retry(error);
            return;
          }
          accept();
          std::ignore = socket.set_option(tcp::no_delay(true), error);
          const Site site{router_, viewer_, home, options_.allowed_origins, addresses_};
          asio::post(threads_[home]->get_executor(), [site, moved = std::move(socket)]() mutable {
            serve_http(std::move(moved), site);
          });
        });
  }

  // Most likely the process is out of descriptors, and trying again at once would only spin.
  void retry(NetError error) {
    spdlog::warn("can't accept a connection: {}", error.message());
    pause_.expires_after(std::chrono::milliseconds(250));
    pause_.async_wait([this](NetError) { accept(); });
  }

  const ServerOptions& options_;
  const IoThreads& threads_;
  Router& router_;
  Viewer& viewer_;
  Addresses addresses_;
  tcp::acceptor acceptor_;
  Timer pause_;
  std::size_t accepted_ = 0;
};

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
  WorkerPool workers(options.limits.workers, options.limits.waiting_jobs);
  Services services{catalog, store, journal, workers, options.limits, Access(options.jwt_secret)};
  journal.observe([&](auto duration) { services.metrics.observe_commit(duration); });
  std::optional<ClusterNode> node;
  if (shared_store) services.peers = &node.emplace(*shared_store, io_executors_of(threads));
  Router router(services, executors);
  Viewer viewer(services, options.viewed_file);
  Listener listener(options, threads, router, viewer);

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
  if (node) node->start(router, listener.address_for_peers(), [&] { stop(Ending::lease_lost); });

  {
    const std::jthread committer([&](const std::stop_token& token) { journal.run(token); });
    std::jthread sweeper;
    if (options.retention_seconds > 0) {
      sweeper = std::jthread(sweep, std::ref(router), options.retention_seconds);
    }
    on_listening(listener.url());
    loop_until_stopped(threads);
    workers.stop();
  }
  if (node) node->hand_over();
  for (const auto& thread : threads) thread->shutdown();
  return ending.value();
}

}  // namespace gridstep::server
