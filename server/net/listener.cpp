#include "server/net/listener.hpp"

#include <boost/asio/ip/host_name.hpp>

namespace gridstep::server {
namespace {

using asio::ip::tcp;

// Left alone, the kernel takes megabytes for a client that doesn't read, and tells of one that
// reads slowly only when a third of that has gone.
void keep_little_unsent(Socket& socket) {
  constexpr int bytes = 64 << 10;
  ::setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &bytes, sizeof bytes);
}

}  // namespace

Listener::Listener(std::string host, int port, const IoThreads& threads, Site& site,
                   const Services& services)
    : host_(std::move(host)),
      threads_(threads),
      site_(site),
      services_(services),
      acceptor_(threads.front()->get_executor()),
      pause_(threads.front()->get_executor()) {
  try {
    tcp::resolver resolver(acceptor_.get_executor());
    const tcp::endpoint endpoint = *resolver.resolve(host_, std::to_string(port)).begin();
    acceptor_.open(endpoint.protocol());
    acceptor_.set_option(tcp::acceptor::reuse_address(true));
    acceptor_.bind(endpoint);
    acceptor_.listen();
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(
        fmt::format("can't listen on {}:{}: {}", host_, port, error.code().message()));
  }
  accept();
}

std::string Listener::reachable_address() const {
  const bool everywhere = acceptor_.local_endpoint().address().is_unspecified();
  return with_port(everywhere ? asio::ip::host_name() : host_);
}

std::string Listener::with_port(const std::string& host) const {
  const bool is_v6 = host.find(':') != std::string::npos;
  return fmt::format("{}:{}", is_v6 ? "[" + host + "]" : host, acceptor_.local_endpoint().port());
}

void Listener::accept() {
  const Home home{site_, services_, accepted_++ % threads_.size()};
  const IoExecutor executor = threads_[home.thread]->get_executor();
  acceptor_.async_accept(executor, [this, home, executor](NetError error, Socket socket) {
    if (!acceptor_.is_open()) return;
    if (error) {
      retry(error);
      return;
    }
    accept();
    std::ignore = socket.set_option(tcp::no_delay(true), error);
    keep_little_unsent(socket);
    asio::post(executor,
               [home, moved = std::move(socket)]() mutable { serve_http(std::move(moved), home); });
  });
}

// Most likely the process is out of descriptors, and trying again at once would only spin.
void Listener::retry(NetError error) {
  spdlog::warn("can't accept a connection: {}", error.message());
  pause_.expires_after(std::chrono::milliseconds(250));
  pause_.async_wait([this](NetError) { accept(); });
}

}  // namespace gridstep::server
