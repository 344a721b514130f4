#include "server/ports/http_client.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridstep::server {

std::string HttpClient::Response::fault() const {
  if (status == 0 || has_good_status()) return failure;
  return fmt::format("the answer has the status {}{}", status,
                     status / 100 == 3 ? ", and redirects aren't followed" : "");
}

std::chrono::seconds retry_wait(int failures, const HttpClient::Response& last) {
  using std::chrono::seconds;
  const seconds growing = std::min(seconds(1 << std::clamp(failures - 1, 0, 6)), seconds(60));
  return std::clamp<seconds>(last.retry_after, growing, std::chrono::hours(1));
}

}  // namespace gridstep::server
