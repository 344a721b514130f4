#include "proto/wire/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/playtest/control_checks.hpp"
#include "gridstep/simulation.hpp"
#include "proto/json/fields_json.hpp"
#include "proto/wire/levels.hpp"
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
  if (game.script) json["script"] = game.script->digest;
  for (const std::string& level : about.levels) json["levels"].push_back(OrderedJson::parse(level));
  if (!about.levels.empty()) json["level_ids"] = level_ids(about);
  if (about.on_device) json["on_device"] = true;
  if (game.assets) json["assets"] = game.assets->digest;
  return json;
}

using Games = std::vector<const GameType*>;

template <class List>
Games addresses_of(const List& games) {
  Games addresses;
  for (const GameType& game : games) addresses.push_back(&game);
  return addresses;
}

Games latest_among(const Games& games) {
  Games latest;
  for (const GameType* game : games) {
    const auto known = std::ranges::find(latest, game_name(game), game_name);
    if (known == latest.end()) {
      latest.push_back(game);
    } else if (game->about.rules > (*known)->about.rules) {
      *known = game;
    }
  }
  return latest;
}

const GameType& latest_of(std::string_view name, const Games& games) {
  const Games latest = latest_among(games);
  const auto found = std::ranges::find(latest, name, game_name);
  if (found != latest.end()) return **found;

  std::vector<std::string_view> names(latest.size());
  std::ranges::transform(latest, names.begin(), game_name);
  throw Invalid(
      fmt::format("there is no game {}; the games are {}", excerpt(name), fmt::join(names, ", ")));
}

const GameType& version_of(std::string_view name, int rules, const Games& games) {
  for (const GameType* game : games) {
    if (game_name(game) == name && game->about.rules == rules) return *game;
  }
  const About& known = latest_of(name, games).about;
  throw Invalid(fmt::format("this program doesn't have rules {} of {}; its latest are rules {}",
                            rules, known.name.view(), known.rules));
}

// Of two games with one script.
bool has_same_content(const GameType& a, const GameType& b) {
  return a.about.levels == b.about.levels && a.about.level_ids == b.about.level_ids &&
         assets_digest(a) == assets_digest(b);
}

void check(const Games& games) {
  for (const GameType* game : games) {
    if (&version_of(game_name(game), game->about.rules, games) == game) continue;
    throw std::invalid_argument(
        fmt::format("{} is registered twice with rules {}", game_name(game), game->about.rules));
  }
  for (const GameType* game : latest_among(games)) {
    if (const auto wrong = control_mistake(*game); !wrong.empty())
      throw std::invalid_argument(wrong);
    if (const auto wrong = kind_mistake(*game); !wrong.empty())
      throw std::invalid_argument(game->about.name.str() + ": " + wrong);
  }
}

}  // namespace

Catalog::Catalog(std::vector<GameType> games)
    : own_(std::move_iterator(games.begin()), std::move_iterator(games.end())),
      current_(addresses_of(own_)) {
  check(current_);
  for (const GameType* game : current_) {
    if (game->script) by_digest_[game->script->digest] = game;
  }
}

void Catalog::add(GameType game) {
  current_.push_back(&own_.emplace_back(std::move(game)));
}

void Catalog::offer_scripts(std::vector<GameType> scripts) {
  check(addresses_of(scripts));
  const std::lock_guard lock(mutex_);
  // A studio's own games come first.
  current_.clear();
  for (GameType& script : scripts) {
    const GameType*& kept = by_digest_[script.script->digest];
    if (!kept || !has_same_content(*kept, script)) kept = &scripts_.emplace_back(std::move(script));
    current_.push_back(kept);
  }
  const Games replacing = current_;
  for (const GameType& game : own_) {
    if (std::ranges::count(replacing, game_name(&game), game_name) > 0) continue;
    current_.push_back(&game);
    if (game.script) by_digest_[game.script->digest] = &game;
  }
}

void Catalog::remember(ScriptFiles files) const try {
  if (!compile) throw Invalid("this program runs no scripts");
  GameType game;
  try {
    game = compile(files, latest_engine);
  } catch (const std::runtime_error&) {
    // Engine 2 doesn't see the fields that a game inherits, nor the mistakes in them.
    game = compile(std::move(files), 2);
  }
  const std::lock_guard lock(mutex_);
  const GameType*& kept = by_digest_[game.script->digest];
  if (!kept) kept = &scripts_.emplace_back(std::move(game));
} catch (const std::runtime_error& error) {
  throw Invalid(std::string("its script can't be loaded: ") + error.what());
}

const GameType& Catalog::latest(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  return latest_of(name, current_);
}

const GameType& Catalog::find(std::string_view name, int rules) const {
  const std::lock_guard lock(mutex_);
  return version_of(name, rules, current_);
}

const GameType& Catalog::exactly(std::string_view name, int rules,
                                 const std::string& script) const {
  if (script.empty()) return version_of(name, rules, addresses_of(own_));
  if (const GameType* game = with_script(script)) return *game;
  throw Invalid("the store doesn't have its script, " + excerpt(script));
}

const GameType* Catalog::with_script(const std::string& digest) const {
  const std::lock_guard lock(mutex_);
  const auto found = by_digest_.find(digest);
  return found == by_digest_.end() ? nullptr : found->second;
}

std::vector<const GameType*> Catalog::offered() const {
  return latest_among(current());
}

std::vector<const GameType*> Catalog::current() const {
  const std::lock_guard lock(mutex_);
  return current_;
}

std::string assets_digest(const GameType& game) {
  return game.assets ? game.assets->digest : "";
}

std::string describe_game(const GameType& game) {
  return dump(describe(game));
}

std::string describe_games(const Catalog& catalog, bool is_watching) {
  OrderedJson json{{"games", OrderedJson::array()}};
  for (const GameType* game : catalog.offered()) json["games"].push_back(describe(*game));
  if (is_watching) json["watch"] = true;
  return dump(json);
}

}  // namespace gridstep::proto
