#include "server/cli/origins.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

#include "server/cli/flag_values.hpp"

// Browsers write an origin as the WHATWG URL standard says.
namespace gridstep::cli {
namespace {

std::string lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

bool has_only(std::string_view text, std::string_view signs) {
  return std::ranges::all_of(text, [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || signs.find(c) != std::string::npos;
  });
}

std::optional<std::string> shortest_ipv6(const std::string& text) {
  std::array<std::uint16_t, 8> groups{};
  std::array<char, INET6_ADDRSTRLEN> written{};
  if (::inet_pton(AF_INET6, text.c_str(), groups.data()) != 1) return std::nullopt;
  const std::string address = ::inet_ntop(AF_INET6, groups.data(), written.data(), written.size());
  if (address.find('.') == std::string::npos) return fmt::format("[{}]", address);
  // Browsers write an embedded IPv4 address in hex as well.
  return fmt::format("[{}:{:x}:{:x}]", address.substr(0, address.rfind(':')), ntohs(groups[6]),
                     ntohs(groups[7]));
}

std::optional<std::string> web_host(const std::string& host) {
  if (host.starts_with('[') && host.ends_with(']')) {
    return shortest_ipv6(host.substr(1, host.size() - 2));
  }
  const std::string name = host.substr(0, host.find_last_not_of('.') + 1);
  if (name.empty() || !has_only(name, "-._")) return std::nullopt;
  const std::string last_label = name.substr(name.rfind('.') + 1);
  if (last_label.find_first_not_of("0123456789") != std::string::npos &&
      !last_label.starts_with("0x")) {
    return host;
  }
  // To a browser that is an IPv4 address, and it would rewrite 127.1 or 010.0.0.1.
  in_addr address{};
  return ::inet_pton(AF_INET, name.c_str(), &address) == 1 ? std::optional(name) : std::nullopt;
}

std::optional<std::string> web_origin(const std::string& scheme, const std::string& authority) {
  const std::size_t colon = authority.find(':', authority.rfind(']') + 1);
  const std::optional<std::string> host = web_host(authority.substr(0, colon));
  if (!host) return std::nullopt;

  const std::uint16_t default_port = scheme == "https" ? 443 : 80;
  std::uint16_t port = default_port;
  if (colon != std::string::npos) {
    const char* const end = authority.data() + authority.size();
    const auto [stop, error] = std::from_chars(authority.data() + colon + 1, end, port);
    if (error != std::errc() || stop != end) return std::nullopt;
  }
  if (port == default_port) return fmt::format("{}://{}", scheme, *host);
  return fmt::format("{}://{}:{}", scheme, *host, port);
}

std::vector<std::string> headers_for(const std::string& origin) {
  if (origin == "*" || lower_case(origin) == "null") return {lower_case(origin)};

  const std::size_t separator = origin.find("://");
  const std::string scheme = lower_case(origin.substr(0, separator));
  if (separator == std::string::npos || scheme.empty() || !has_only(scheme, "+-.") ||
      scheme == "ws" || scheme == "wss") {
    refuse_value("the origin of a page, such as https://game.example", origin);
  }
  std::string authority = origin.substr(separator + 3);
  authority.erase(authority.find_last_not_of('/') + 1);
  if (authority.find_first_of("/?#@") != std::string::npos) {
    refuse_value("a scheme, a host and perhaps a port, with no path or user", origin);
  }
  if (authority.find('*') != std::string::npos)
    refuse_value("one origin, or * alone for any", origin);
  if (std::ranges::any_of(authority, [](unsigned char c) { return c > 127; })) {
    refuse_value("in ASCII, with an international name in its xn-- form", origin);
  }

  const std::string lower = lower_case(authority);
  if (scheme == "http" || scheme == "https") {
    if (const auto header = web_origin(scheme, lower)) return {*header};
  } else if (has_only(lower, "-._~%+:[]")) {
    // An app's own scheme. Whether its host keeps its capitals is up to the web view.
    return {fmt::format("{}://{}", scheme, lower), fmt::format("{}://{}", scheme, authority)};
  }
  refuse_value("an origin with a valid host and port", origin);
}

}  // namespace

std::vector<std::string> origin_headers_for(const std::vector<std::string>& origins) {
  std::vector<std::string> headers;
  for (std::string origin : origins) {
    origin.erase(0, origin.find_first_not_of(" \t"));
    origin.erase(origin.find_last_not_of(" \t") + 1);
    if (origin.empty()) continue;
    for (const std::string& header : headers_for(origin)) {
      if (std::ranges::count(headers, header) == 0) headers.push_back(header);
    }
  }
  return headers;
}

}  // namespace gridstep::cli
