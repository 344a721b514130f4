#include "proto/wire/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/playtest/control_checks.hpp"
#include "proto/json/fields_json.hpp"
#include "proto/wire/look_json.hpp"

namespace gridstep::proto {
namespace {

std::string_view game_name(const GameType* game) {
  return game->about.name.view();
}

OrderedJson describe(const GameType& game) {
  const About& about = game.about;
  OrderedJson json;
  json["name"] = about.name.view();
  json["title"] = about.title.empty() ? about.name.str() : about.title;
  json["summary"] = about.summary;
  json["rules"] = about.rules;
  json["pace"] = about.pace == Pace::turns ? "turns" : "realtime";
  json["seats"] = {{"min", about.seats.min}, {"max", about.seats.max}};
  json["config"] = describe_config(game);
  json["actions"] = describe_actions(game);
  json["letters"] = OrderedJson::object();
  for (const Letter& letter : about.letters) {
    json["letters"][std::string(1, letter.letter)] = letter.piece.view();
  }
  json["look"] = describe_look(about.look);
  return json;
}

}  // namespace

Catalog::Catalog(std::vector<GameType> games) : games_(std::move(games)) {
  for (const GameType& game : games_) {
    if (&find(game_name(&game), game.about.rules) != &game) {
      throw std::invalid_argument(
          fmt::format("{} is registered twice with rules {}", game_name(&game), game.about.rules));
    }
    const auto known = std::ranges::find(offered_, game_name(&game), game_name);
    if (known == offered_.end()) {
      offered_.push_back(&game);
    } else if (game.about.rules > (*known)->about.rules) {
      *known = &game;
    }
  }
  for (const GameType* game : offered_) {
    if (const auto wrong = control_mistake(*game); !wrong.empty())
      throw std::invalid_argument(wrong);
  }
}

const GameType& Catalog::latest(std::string_view name) const {
  const auto found = std::ranges::find(offered_, name, game_name);
  if (found != offered_.end()) return **found;

  std::vector<std::string_view> names(offered_.size());
  std::ranges::transform(offered_, names.begin(), game_name);
  throw Invalid(
      fmt::format("there is no game {}; the games are {}", excerpt(name), fmt::join(names, ", ")));
}

const GameType& Catalog::find(std::string_view name, int rules) const {
  for (const GameType& game : games_) {
    if (game_name(&game) == name && game.about.rules == rules) return game;
  }
  const About& known = latest(name).about;
  throw Invalid(fmt::format("this program doesn't have rules {} of {}; its latest are rules {}",
                            rules, known.name.view(), known.rules));
}

std::string describe_games(const Catalog& catalog) {
  OrderedJson games = OrderedJson::array();
  for (const GameType* game : catalog.offered()) games.push_back(describe(*game));
  return dump({{"games", std::move(games)}});
}

}  // namespace gridstep::proto
