#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "proto/wire/requests.hpp"

namespace gridstep::server {

/// What an access token says of whoever holds it. An empty one allows everything. The checks throw
/// a `Refusal`, `bad_token`.
class Grant {
 public:
  Grant() = default;
  /// Throws `proto::Invalid`.
  explicit Grant(proto::Document claims);

  /// The studio's own name for the player; empty if it gave none.
  const std::string& player() const { return player_; }
  /// The claim `name`, for others to see. Empty if there is none that could be shown.
  std::string shown_name() const;
  const std::optional<std::string>& only_game() const { return only_game_; }
  std::optional<std::int64_t> rating() const;

  /// What a request is known by when it is repeated: its retry key, and a token for one use. Each
  /// stands for one session when that is created, and for one seat in it.
  std::vector<std::string> proofs(const std::optional<std::string>& retry_key) const;

  bool is_from_a_token() const { return claims_ != nullptr; }
  bool pins(const char* claim) const { return claims_ && claims_->root()[claim].given(); }
  bool pins_anything() const;

  /// For a `create` of its holder's own, with or without `from`.
  void require_creation() const;
  void require(std::string_view game) const;
  void require(const GameType& game) const { require(game.about.name.view()); }
  /// Both put what the token pins into the request.
  void pin(proto::Create& request, const proto::Catalog& catalog) const;
  void pin(proto::Match& request, const proto::Catalog& catalog) const;
  void require_unpinned_for_from() const;
  /// For what has been played on a device.
  void require_uploads() const;
  void require_player() const;
  /// For a session whose terms are not the player's to choose.
  void require_as_pinned(const proto::Create& request, const proto::Catalog& catalog) const;

 private:
  /// None if the claim is of another type, and so somebody else's.
  std::optional<std::int64_t> integer(const char* claim) const;

  std::shared_ptr<const proto::Document> claims_;
  std::string player_;
  std::optional<std::string> only_game_;
  std::string once_;
};

[[noreturn]] void refuse_token(std::string_view cause);

}  // namespace gridstep::server
