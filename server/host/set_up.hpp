#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/host/session_parts.hpp"
#include "server/ports/entropy.hpp"
#include "server/ports/limits.hpp"
#include "server/ports/time.hpp"

namespace gridstep::server {

/// The ticks that a new session takes over from another.
struct Prefix {
  /// Of the summary's `from`, as JSON. Empty if it is a whole session that a device has uploaded.
  std::string origin;
  /// It has run them.
  Simulation simulation;
  std::vector<Command> commands;
};

/// What a new session is to be, whoever asks for it.
struct Plan {
  /// Whom a seat is for. With neither, it is for anyone.
  struct Holder {
    std::string player;
    std::vector<std::string> proofs;
  };
  /// What was left to a player, and not pinned by their token or set by the backend.
  struct Choices {
    bool seed = false;
    bool clock = false;
    bool config = false;
  };

  /// A secret seed is drawn, unless the header has one.
  proto::Create request;
  /// For the first seats.
  std::vector<Holder> holders;
  /// As `Creation` has them.
  std::vector<std::string> names;
  /// The first holder has their seat from the start.
  bool has_creator = false;
  /// Its players were matched, and must show up.
  bool is_matched = false;
  Choices players_choices;
  /// A player with an access token knows the seed, unless that is secret.
  bool shows_seed_to_player = false;
  std::optional<ContestRules> contest;
  /// As JSON, or empty.
  std::string tags;
  /// With one, the header stays as it is.
  std::shared_ptr<Prefix> prefix;
};

struct NewSession {
  SessionParts parts;
  std::shared_ptr<Creation> creation;
};

/// Both set the game up, and throw a `Refusal`.
Simulation start_simulation(const Header& header, const Limits& limits);
NewSession set_up(const std::string& id, Plan plan, const Limits& limits, const Time& time,
                  Entropy& entropy);

}  // namespace gridstep::server
