#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "server/net/asio.hpp"

namespace gridstep::server {

/// A WebSocket to a server, for a relay or for `load`. Use it on its executor's thread only.
class WebSocketClient {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;

    virtual void on_open() = 0;
    virtual void on_message(std::string text) = 0;
    /// Nothing follows it. `code` is 0 unless the server sent one.
    virtual void on_close(int code, std::string reason) = 0;
  };
  struct Target {
    /// HOST:PORT
    std::string address;
    std::vector<std::pair<std::string, std::string>> headers;
    std::string path = "/ws";
  };

  /// It keeps the listener alive until it is closed, from either side.
  static std::shared_ptr<WebSocketClient> dial(const IoExecutor& executor, Target target,
                                               std::shared_ptr<Listener> listener);
  virtual ~WebSocketClient() = default;

  /// Asks for one message.
  virtual void read() = 0;
  /// `kept` lives until the text has been written.
  virtual void write(std::string text, std::shared_ptr<const void> kept = {}) = 0;
  /// The listener hears no more.
  virtual void close() = 0;
};

}  // namespace gridstep::server
