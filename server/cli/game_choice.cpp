#include "server/cli/game_choice.hpp"

#include <fmt/format.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"
#include "proto/recording/reader.hpp"
#include "proto/wire/requests.hpp"

namespace gridstep::cli {
namespace {

std::string read_all(std::istream& in) {
  constexpr std::size_t most_bytes = std::size_t{4} << 20U;
  std::string text(most_bytes + 1, '\0');
  text.resize(static_cast<std::size_t>(in.read(text.data(), std::ssize(text)).gcount()));
  if (text.size() > most_bytes) {
    throw std::runtime_error(fmt::format("it is longer than the limit of {} bytes", most_bytes));
  }
  return text;
}

std::any read_config_file(const GameType& game, const std::string& path) {
  try {
    std::ifstream file;
    if (path != "-") file = proto::open_recording(path);
    const proto::Document config(read_all(path == "-" ? std::cin : file));
    return proto::read_config(game, config.root("config"));
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace

Header header_for(const GameChoice& choice, const proto::Catalog& catalog) {
  const GameType& game = find_rules(catalog, choice.game, choice.rules);
  // Anything else would come back from a recording as another seed.
  if (proto::parse_json(proto::quoted(choice.seed)) != choice.seed) {
    throw std::runtime_error("--seed must be UTF-8 text");
  }
  const proto::Document seats(std::to_string(choice.seats.value_or(game.about.seats.min)));
  return {
      .game = &game,
      .seed = choice.seed,
      .seats = proto::read_seats(seats.root("--seats"), game),
      .config = choice.config.empty() ? game.default_config : read_config_file(game, choice.config),
  };
}

std::string session_seed(const GameChoice& choice, std::int64_t number) {
  return fmt::format("{}-{}", choice.seed, number);
}

const GameType& find_rules(const proto::Catalog& catalog, std::string_view game,
                           const std::string& rules) {
  return rules == "latest" ? catalog.latest(game) : catalog.find(game, std::stoi(rules));
}

}  // namespace gridstep::cli
