#include "server/system/service_url.hpp"

#include <arpa/inet.h>
#include <curl/curl.h>

#include <boost/algorithm/string/predicate.hpp>
#include <memory>
#include <stdexcept>

namespace gridstep::server {
namespace {

std::string part_of(CURLU* url, CURLUPart which) {
  char* text = nullptr;
  curl_url_get(url, which, &text, 0);
  const std::unique_ptr<char, void (*)(void*)> owned(text, curl_free);
  return text ? text : "";
}

// libcurl has normalised an address, and resolves `localhost` by itself.
bool names_loopback(const std::string& host) {
  in_addr address{};
  if (::inet_pton(AF_INET, host.c_str(), &address) == 1) return host.starts_with("127.");
  return host == "[::1]" || boost::iequals(host, "localhost");
}

}  // namespace

ServiceUrl::ServiceUrl(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  const bool is_secure = boost::istarts_with(url, "https://");
  if (!is_secure && !boost::istarts_with(url, "http://"))
    throw std::invalid_argument("must begin with https://");
  if (const CURLUcode error = curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0))
    throw std::invalid_argument(std::string("is not a URL: ") + curl_url_strerror(error));
  is_loopback = names_loopback(part_of(parsed.get(), CURLUPART_HOST));
  if (!is_secure && !is_loopback) {
    throw std::invalid_argument(
        "must begin with https://; only a loopback address, such as 127.0.0.1, may have http://");
  }
  for (const CURLUPart secret :
       {CURLUPART_USER, CURLUPART_PASSWORD, CURLUPART_QUERY, CURLUPART_FRAGMENT}) {
    curl_url_set(parsed.get(), secret, nullptr, 0);
  }
  shown = part_of(parsed.get(), CURLUPART_URL);
}

}  // namespace gridstep::server
