#pragma once

#include <string>
#include <string_view>

#include "server/net/asio.hpp"
#include "server/net/websocket_frames.hpp"

namespace gridstep::load {

/// Where a server's WebSocket is.
struct Address {
  /// From the server's `http://` URL, or the `ws://` one of its socket. Throws on any other.
  static Address resolve(const std::string& url, server::IoExecutor executor);

  boost::asio::ip::tcp::resolver::results_type endpoints;
  std::string handshake;
};

/// A client's WebSocket, as lean as thousands on one thread must be. It must outlive its loop.
class Link {
 public:
  explicit Link(server::IoExecutor executor) : socket_(executor) {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link() = default;

  void open(const Address& address);

 protected:
  void send(std::string_view payload, websocket::Opcode opcode = websocket::Opcode::text);
  bool is_open() const { return socket_.is_open(); }

  virtual void opened() = 0;
  /// Whatever it throws ends the connection.
  virtual void received(std::string_view message) = 0;
  /// Called once at most.
  virtual void failed(const std::string& cause) = 0;

 private:
  void write(std::string_view bytes);
  void read();
  bool take_handshake();
  void take_frames();
  void fail(const std::string& cause);

  server::Socket socket_;
  std::string unread_;
  /// The parts so far of a message that comes in several frames.
  std::string message_;
  bool upgraded_ = false;
};

}  // namespace gridstep::load
