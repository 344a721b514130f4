#pragma once

#include <string>
#include <vector>

#include "server/net/addresses.hpp"
#include "server/net/asio.hpp"

// Beast is slow to compile, so only the two source files behind these functions see it.
namespace gridstep::server {

class Viewer;

/// What a connection belongs to.
struct Site {
  Router& router;
  Viewer& viewer;
  /// The index of the thread that it runs on.
  std::size_t home = 0;
  /// Web pages from these origins may use the server, besides its own. `*` stands for any.
  const std::vector<std::string>& allowed_origins;
  const Addresses& addresses;
};

/// Whom a connection counts against.
struct Visitor {
  std::string address;
  Quota::Slot slot;
  /// The `route` in its URL.
  std::string route;
};

void serve_http(Socket socket, Site site);

/// `handshake` is the text of the upgrade request, which has been read from the socket.
void serve_websocket(Socket socket, const std::string& handshake, Visitor visitor, Site site);

}  // namespace gridstep::server
