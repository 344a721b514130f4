#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/wire/requests.hpp"

namespace gridstep::server {

/// What an access token says of whoever joins with it.
struct Grant {
  /// The studio's own name for the player; empty if it gave none.
  std::string player;
  std::optional<std::string> only_game;

  /// Throws a `Refusal` if the token is for another game.
  void require(const GameType& game) const;
};

/// All that a studio's backend needs to trust a session's result.
struct Outcome {
  std::string session;
  const Header& header;
  bool secret_seed = false;
  proto::Clock clock = proto::Clock::realtime;
  /// By seat.
  std::vector<std::string> players;
  const Simulation& simulation;
};

/// Checks the tokens that a studio's backend issues, and signs results for it: both are JWTs signed
/// with HS256. Without a secret, everyone is let in. The checks throw a `Refusal`, `bad_token`.
class Access {
 public:
  Access() = default;
  explicit Access(std::string secret) : secret_(std::move(secret)) {}

  /// Puts what the token pins into the request.
  Grant admit(proto::Create& request) const;
  Grant admit(const proto::Join& request) const;
  /// For a download, or with no session for an upload.
  Grant admit(const std::optional<std::string>& token, const std::string& session) const;

  std::optional<std::string> sign(const Outcome& outcome) const;

 private:
  std::string signature_of(std::string_view text) const;
  proto::Document claims_in(const std::optional<std::string>& token) const;

  std::string secret_;
};

}  // namespace gridstep::server
