#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/net/connections.hpp"
#include "server/net/io_thread.hpp"

namespace gridstep::server {

using IoThreads = std::vector<std::unique_ptr<IoThread>>;

/// Accepts on the first thread, and deals the connections out to all of them.
class Listener {
 public:
  /// Port 0 is any free one. Throws if it can't listen.
  Listener(std::string host, int port, const IoThreads& threads, Site& site,
           const Services& services);

  std::string url() const { return "http://" + with_port(host_); }
  /// HOST:PORT, with the machine's name if it listens everywhere.
  std::string reachable_address() const;
  void close() { acceptor_.close(); }

 private:
  std::string with_port(const std::string& host) const;
  void accept();
  void retry(NetError error);

  std::string host_;
  const IoThreads& threads_;
  Site& site_;
  const Services& services_;
  asio::ip::tcp::acceptor acceptor_;
  Timer pause_;
  std::size_t accepted_ = 0;
};

}  // namespace gridstep::server
