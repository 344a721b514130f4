#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "gridstep/simulation.hpp"
#include "proto/wire/catalog.hpp"

namespace gridstep::cli {

/// The flags with which `simulate` and `fuzz` say what is to be played.
struct GameChoice {
  std::string game;
  std::string rules = "latest";
  std::string seed = "1";
  std::optional<int> seats;
  /// A file, `-` for standard input, or empty for the defaults.
  std::string config;
};

/// Throws, naming the flag or the field that is wrong.
Header header_for(const GameChoice& choice, const proto::Catalog& catalog);

/// The seed of a run's first session is `SEED-1`.
std::string session_seed(const GameChoice& choice, std::int64_t number);

/// `rules` is a number or `latest`. Throws `Invalid`.
const GameType& find_rules(const proto::Catalog& catalog, std::string_view game,
                           const std::string& rules);

}  // namespace gridstep::cli
