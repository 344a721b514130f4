#pragma once

// Boost 1.81's Asio uses `std::exchange` without including this.
#include <utility>

#include <boost/asio/io_context.hpp>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace gridstep::server {

/// A WebSocket to another node. Use it on its executor's thread only.
class WebSocketClient {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;

    virtual void on_open() = 0;
    virtual void on_message(std::string text) = 0;
    /// Nothing follows it. `code` is 0 unless the other node sent one.
    virtual void on_close(int code, std::string reason) = 0;
  };
  struct Target {
    /// HOST:PORT
    std::string address;
    std::vector<std::pair<std::string, std::string>> headers;
  };

  /// It keeps the listener alive until it is closed, from either side.
  static std::shared_ptr<WebSocketClient> dial(
      const boost::asio::io_context::executor_type& executor, Target target,
      std::shared_ptr<Listener> listener);
  virtual ~WebSocketClient() = default;

  /// Asks for one message.
  virtual void read() = 0;
  /// One at a time: the next may follow once `written` has been called.
  virtual void write(std::string text, std::function<void()> written) = 0;
  /// The listener hears no more.
  virtual void close() = 0;
};

}  // namespace gridstep::server
