#pragma once

#include <memory>
#include <mutex>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "server/dispatch/shard.hpp"
#include "server/replay/stored_sessions.hpp"

namespace gridstep::server {

/// Where the network meets the sessions: it reads each message and hands it to the right shard.
/// Safe to use from any thread.
class Router {
 public:
  /// One shard on each executor.
  Router(const Services& services, const std::vector<Executor*>& executors);

  const Services& services() const { return services_; }

  std::shared_ptr<Client> connect(std::shared_ptr<Transport> transport, std::string address = "",
                                  std::string route = "");
  /// `home` is the index of the executor that the connection runs on.
  void receive(const std::shared_ptr<Client>& client, std::string_view text, std::size_t home);
  void disconnect(const std::shared_ptr<Client>& client);

  void download(const std::string& id, proto::Form form, std::function<void(Download)> done);

  /// Starts to delete sessions that have not been used since `time`. True if there may be more.
  bool expire(std::int64_t time);

  /// Whether new sessions are welcome.
  bool ready();
  /// Asks every client, and each that connects later, to come back after a restart.
  void shut_down();
  /// Closes every connection now, without waiting for the store.
  void abort_all(CloseCode code, const std::string& reason);
  std::size_t connections();

 private:
  void take(const CallPtr& call, std::string_view text, std::size_t home);
  void dispatch(const CallPtr& call, proto::Request request, const Client::Membership& membership,
                std::size_t home);
  std::string new_id(const Client& creator, std::size_t home) const;
  std::size_t home_of(const std::string& id) const;

  const Services& services_;
  std::vector<std::unique_ptr<Shard>> shards_;

  std::mutex mutex_;
  std::unordered_set<std::shared_ptr<Client>> clients_;
  bool shutting_down_ = false;
};

}  // namespace gridstep::server
