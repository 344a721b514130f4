#pragma once

#include <memory>
#include <string>

#include "server/ports/http_client.hpp"

namespace gridstep::server {

/// libcurl, with all calls on one thread of its own.
class CurlClient final : public HttpClient {
 public:
  /// `ca_file` has the authorities that it trusts, or is empty for the system's.
  explicit CurlClient(std::string ca_file);
  CurlClient(const CurlClient&) = delete;
  CurlClient& operator=(const CurlClient&) = delete;
  /// Drops the calls that are under way.
  ~CurlClient() override;

  void send(Request request, std::function<void(Response)> then) override;

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace gridstep::server
