#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The symmetric signatures of the Standard Webhooks specification.
namespace gridstep::server {

/// The bytes of a secret, which is base64 with or without `whsec_` in front. Throws
/// `std::invalid_argument`, whose message follows "must".
std::string webhook_key(std::string_view secret);

/// The three `webhook-` headers, with a signature by each key. `seconds` is the attempt's time.
std::vector<std::string> webhook_headers(const std::vector<std::string>& keys,
                                         const std::string& id, std::int64_t seconds,
                                         const std::string& body);

}  // namespace gridstep::server
