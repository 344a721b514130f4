#pragma once

#include <string>

namespace gridstep::server {

/// The URL of a service that the server calls, read as libcurl will read it.
struct ServiceUrl {
  /// Throws `std::invalid_argument` unless it is `https`, or `http` on loopback. The message never
  /// repeats the URL, which may hold a secret.
  explicit ServiceUrl(const std::string& url);

  bool is_loopback = false;
  /// Without a password or a query.
  std::string shown;
};

}  // namespace gridstep::server
