#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/access/grant.hpp"
#include "server/access/public_keys.hpp"
#include "server/ports/signer.hpp"
#include "server/ports/time.hpp"

namespace gridstep::server {

/// Checks access tokens, and signs results: both are JWTs. With neither a secret nor keys, everyone
/// is let in. The checks throw a `Refusal`, `bad_token`.
class Access final : public Signer {
 public:
  struct Options {
    /// For HS256, and for signing.
    std::string secret;
    /// For RS256 and ES256.
    std::shared_ptr<PublicKeys> keys;
    /// What every token must name, or empty.
    std::string issuer;
    std::string audience;
  };

  Access(Options options, const Time& time) : options_(std::move(options)), time_(time) {}

  bool needs_tokens() const { return !options_.secret.empty() || options_.keys; }
  /// Null for none.
  PublicKeys* keys() const { return options_.keys.get(); }
  bool awaits_keys() const { return options_.keys && options_.keys->awaits_first_attempt(); }

  /// `session` is empty unless the request is about one that exists.
  Grant admit(const std::optional<std::string>& token, const std::string& session = "") const;
  Grant admit(const proto::Join& request) const;
  /// For a request that needs no token. With a bad one, the grant is empty.
  Grant admit_if_valid(const std::optional<std::string>& token, const std::string& session) const;

  std::optional<std::string> sign(const Outcome& outcome) const override;
  bool signs() const override { return !options_.secret.empty(); }

 private:
  std::string signature_of(std::string_view text) const;
  proto::Document signed_claims(std::string_view token) const;
  void check_parties(const proto::Field& claims) const;

  Options options_;
  const Time& time_;
};

}  // namespace gridstep::server
