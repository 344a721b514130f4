#include "core/playtest/source_checks.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/playtest/field_values.hpp"
#include "core/playtest/name_list.hpp"
#include "core/playtest/random_fields.hpp"
#include "core/playtest/random_play.hpp"

namespace gridstep {
namespace {

constexpr std::size_t most_sessions = 200;
constexpr Tick minute = Tick{60} * ticks_per_second;
constexpr std::string_view config_prefix = "config.";

/// A place where a look names a stat or a config field.
struct Source {
  std::string place;
  std::string name;
  bool is_config = false;
  bool may_stay_unset = false;
};

std::vector<Source> sources_of(const Look& look) {
  std::vector<Source> sources;
  const auto add = [&](const std::string& place, Name name) {
    if (name.empty()) return;
    const bool is_config = name.view().starts_with(config_prefix);
    sources.push_back({place, name.str().substr(is_config ? config_prefix.size() : 0), is_config});
  };
  for (int number = 0; const Look::Meter& meter : look.meters) {
    const std::string place = "meter " + std::to_string(++number);
    sources.push_back({.place = place, .name = meter.stat.str(), .may_stay_unset = meter.quiet});
    add("the max of " + place, meter.max);
    sources.back().may_stay_unset = meter.quiet && !sources.back().is_config;
  }
  for (int number = 0; const Look::Control& control : look.controls) {
    ++number;
    for (const auto& [name, value] : control.when)
      add("the `when` of control " + std::to_string(number), name);
  }
  add("hidden_rows", look.hidden_rows);
  if (look.rise) {
    add("rise.offset", look.rise->offset);
    add("rise.since", look.rise->since);
    add("rise.rate", look.rise->rate);
    add("rise.next_row", look.rise->next_row);
  }
  return sources;
}

/// How many letters must be added, dropped or changed to make one of the other.
int edit_distance(std::string_view from, std::string_view to) {
  std::vector<int> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    int diagonal = row[0]++;
    for (std::size_t n = 1; n < row.size(); ++n) {
      const int changed = diagonal + (letter == to[n - 1] ? 0 : 1);
      diagonal = row[n];
      row[n] = std::min({changed, row[n] + 1, row[n - 1] + 1});
    }
  }
  return row.back();
}

class Search {
 public:
  explicit Search(const GameType& game) : game_(game), sources_(sources_of(game.about.look)) {}

  bool done() const {
    return std::ranges::all_of(sources_, [&](const Source& source) { return found(source); });
  }

  void play(const Header& header, const Manner& manner) {
    const std::any& config = header.config.has_value() ? header.config : game_.default_config;
    for (const auto& [name, value] : values_of(game_.describe_config, config)) fields_.insert(name);
    if (refuses(header)) return;
    const Scenario scenario = manner.ticks > 0 ? random_scenario(header, manner) : Scenario{header};
    ScenarioFeed feed(scenario);
    Playback playback{Simulation(header), feed};
    playback.skip_to(never);
    // A stat is never unset, so the last state has them all.
    const Snapshot last = playback.simulation().snapshot();
    for (const auto& [name, value] : last.stats) {
      full_names_.insert(name.str());
      stats_.insert(without_seat(name.str(), header.seats));
    }
  }

  std::string mistake() const {
    for (const Source& source : sources_) {
      if (found(source) || (source.may_stay_unset && !looks_misspelt(source.name))) continue;
      return "the look of " + game_.about.name.str() + ": " + source.place + " names the " +
             (source.is_config ? "config field \"" : "stat \"") + source.name +
             (source.is_config ? "\", which the game lacks; it has " + name_list(fields_)
                               : "\", which no session set; they set " + name_list(stats_));
    }
    return "";
  }

 private:
  static std::string without_seat(const std::string& stat, int seats) {
    for (Seat seat = 0; seat < seats; ++seat) {
      if (stat.ends_with("." + std::to_string(seat))) return stat.substr(0, stat.rfind('.'));
    }
    return stat;
  }

  bool found(const Source& source) const {
    if (source.is_config) return fields_.contains(source.name);
    return stats_.contains(source.name) || full_names_.contains(source.name);
  }

  bool looks_misspelt(const std::string& name) const {
    return std::ranges::any_of(stats_, [&](const std::string& stat) {
      return edit_distance(name, stat) <= 2 &&
             std::ranges::count(sources_, stat, &Source::name) == 0;
    });
  }

  const GameType& game_;
  std::vector<Source> sources_;
  std::set<std::string> fields_;
  std::set<std::string> stats_;
  std::set<std::string> full_names_;
};

Manner draw_manner(Random& random) {
  Manner manner{.disconnects = true};
  manner.care = random.pick(std::array{0, 50, 100, 100});
  manner.ticks = random.pick(std::array{1, 1, 3, 10}) * minute;
  return manner;
}

}  // namespace

std::string source_mistake(const GameType& game, std::span<const Header> starts) {
  std::vector<Header> headers(starts.begin(), starts.end());
  for (int seats = game.about.seats.min; seats <= game.about.seats.max; ++seats) {
    headers.push_back({.game = &game, .seats = seats});
  }

  // Most games set every stat as they are set up, and then nothing needs to be played.
  Search search(game);
  for (const Header& header : headers) {
    if (!search.done()) search.play(header, {});
  }
  Random random("sources");
  for (std::size_t session = 0; session < most_sessions && !search.done(); ++session) {
    Header header = headers[session % headers.size()];
    header.seed = std::to_string(session);
    if (random.below(2) == 0) header.config = scrambled_config(header, random);
    search.play(header, draw_manner(random));
  }
  return search.mistake();
}

}  // namespace gridstep
