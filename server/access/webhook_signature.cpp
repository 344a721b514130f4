#include "server/access/webhook_signature.hpp"

#include <fmt/format.h>

#include <jwt/jwt.hpp>
#include <stdexcept>
#include <system_error>

namespace gridstep::server {

std::string webhook_key(std::string_view secret) {
  constexpr std::string_view prefix = "whsec_";
  constexpr std::size_t fewest_bytes = 24;
  if (secret.starts_with(prefix)) secret.remove_prefix(prefix.size());
  std::string padded(secret.substr(0, secret.find_last_not_of('=') + 1));
  const bool has_only_digits =
      padded.find_first_not_of(
          "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/") == std::string::npos;
  if (!has_only_digits || padded.size() % 4 == 1)
    throw std::invalid_argument("be base64, with or without whsec_ in front");
  const std::size_t bytes = padded.size() * 3 / 4;
  if (bytes < fewest_bytes) throw std::invalid_argument("be the base64 of at least 24 bytes");
  padded.append((4 - padded.size() % 4) % 4, '=');
  return jwt::base64_decode(padded.data(), padded.size());
}

std::vector<std::string> webhook_headers(const std::vector<std::string>& keys,
                                         const std::string& id, std::int64_t seconds,
                                         const std::string& body) {
  const std::string text = fmt::format("{}.{}.{}", id, seconds, body);
  std::string signatures = "webhook-signature:";
  for (const std::string& key : keys) {
    const auto [bytes, error] = jwt::HMACSign<jwt::algo::HS256>::sign(key, text);
    if (error) throw std::system_error(error);
    signatures += " v1," + jwt::base64_encode(bytes.data(), bytes.size());
  }
  return {"webhook-id: " + id, fmt::format("webhook-timestamp: {}", seconds), signatures};
}

}  // namespace gridstep::server
