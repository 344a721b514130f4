#include "server/tools/fuzzer.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "core/playtest/random_fields.hpp"
#include "core/playtest/random_play.hpp"
#include "proto/json/fields_json.hpp"
#include "proto/recording/replay.hpp"
#include "proto/recording/writer.hpp"

namespace gridstep::tools {
namespace {

using Kind = Failure::Kind;

Manner draw_manner(Random& random) {
  Manner manner{.disconnects = true};
  manner.care = random.pick(std::array{0, 0, 50, 90, 99});
  const int seconds = random.pick(std::array{10, 30, manner.care > 50 ? 180 : 60});
  manner.ticks = seconds * ticks_per_second;
  manner.resigns = random.below(3) == 0;
  return manner;
}

// Through text and back, which loses whatever `describe` doesn't list.
std::optional<Failure> check_replay(const Scenario& scenario, const std::vector<Frame>& frames,
                                    const proto::Catalog& catalog) {
  const auto differs = [](Tick tick) {
    return Failure{Kind::replay, tick,
                   "the recording gives another frame; does `describe` list every field?"};
  };
  auto expected = frames.begin();
  try {
    std::stringstream text;
    proto::write_recording(scenario, proto::Form::lean, text);
    proto::Replay playback(text, catalog);
    for (; const Frame* frame = playback.next(scenario.last_tick); ++expected) {
      if (expected == frames.end()) return differs(frame->tick);
      if (*frame != *expected) return differs(std::max(frame->tick, expected->tick));
    }
  } catch (const std::exception& error) {
    return Failure{Kind::replay, scenario.last_tick,
                   fmt::format("the recording can't be read: {}", error.what())};
  }
  if (expected != frames.end()) return differs(expected->tick);
  return std::nullopt;
}

std::string_view headline(Kind kind) {
  switch (kind) {
    case Kind::fault: return "the rules faulted";
    case Kind::invariant: return "an invariant of the core is broken";
    case Kind::own_check: return "the game's own check failed";
    case Kind::advice: return "the game's advice is wrong";
    case Kind::stuck: return "the board is stuck";
    case Kind::second_run: return "a second run differs";
    case Kind::replay: return "a replay differs";
  }
  return {};
}

proto::OrderedJson unlike(const proto::OrderedJson& config, const proto::OrderedJson& defaults) {
  proto::OrderedJson changed = proto::OrderedJson::object();
  for (const auto& field : config.items()) {
    const proto::OrderedJson usual = defaults.value(field.key(), proto::OrderedJson::object());
    if (field.value() == usual) continue;
    changed[field.key()] = field.value().is_object() ? unlike(field.value(), usual) : field.value();
  }
  return changed;
}

}  // namespace

Mileage& Mileage::operator+=(const Mileage& more) {
  sessions += more.sessions;
  commands += more.commands;
  frames += more.frames;
  ticks += more.ticks;
  return *this;
}

Fuzzer::Fuzzer(const proto::Catalog& catalog, Header header, Varies varies)
    : catalog_(catalog), header_(std::move(header)), varies_(varies) {
  // So that a slow turn isn't mistaken for one that never ends.
  header_.limits.ticks = proto::highest_limits.ticks;
}

FuzzedSession Fuzzer::play(const std::string& seed) const {
  Random random("fuzzer " + seed);
  Scenario scenario{draw_header(seed, random)};
  // Only a set-up that works can be played.
  Audit found = audit(scenario);
  if (!found.failure) {
    scenario = random_scenario(scenario.header, draw_manner(random));
    found = check(scenario);
  }
  FuzzedSession session{
      {1, std::ssize(scenario.commands), std::ssize(found.frames), scenario.last_tick}};
  if (found.failure) session.finding = {std::move(scenario), std::move(*found.failure)};
  return session;
}

Finding Fuzzer::shrink(Finding finding) const {
  return gridstep::shrink(std::move(finding),
                          [this](const Scenario& scenario) { return check(scenario).failure; });
}

Header Fuzzer::draw_header(const std::string& seed, Random& random) const {
  Header header = header_;
  header.seed = seed;
  if (varies_.seats) {
    const Range seats = header.game->about.seats;
    header.seats = random.between(seats.min, seats.max);
    // A given map may have room for only some numbers of seats.
    if (refuses(header)) header.seats = header_.seats;
  }
  if (varies_.config) header.config = scrambled_config(header, random);
  return header;
}

Audit Fuzzer::check(const Scenario& scenario) const {
  Audit found = examine(scenario);
  if (!found.failure) found.failure = check_replay(scenario, found.frames, catalog_);
  return found;
}

std::string explain(const Finding& finding) {
  constexpr std::size_t most_shown = 12;
  const auto& [header, commands, last_tick] = finding.scenario;
  const GameType& game = *header.game;
  const Failure& failure = finding.failure;
  const std::string message = proto::quoted(failure.message);

  std::string text =
      fmt::format("tick {}: {}: {}\n", failure.tick, headline(failure.kind), message);
  text += fmt::format(
      "  seed {}, seats {}, config {}\n", proto::quoted(header.seed), header.seats,
      proto::dump(unlike(proto::write_config(game, header.config), proto::write_config(game, {}))));
  const std::size_t hidden = commands.size() - std::min(commands.size(), most_shown);
  if (hidden > 0) text += fmt::format("  ({} earlier commands)\n", hidden);
  for (std::size_t i = hidden; i < commands.size(); ++i) {
    text += fmt::format("  {}\n", proto::command_line(game, commands[i]));
  }
  return text;
}

void write_recording(const Finding& finding, std::ostream& out) {
  Scenario shown = finding.scenario;
  // That nothing comes to rest takes a while to see.
  if (finding.failure.kind == Kind::stuck) shown.last_tick += 10 * ticks_per_second;
  try {
    const Simulation trial(shown.header);
  } catch (const std::exception&) {
    // A game that can't be constructed has no frames, but its header still shows the failure.
    out << proto::header_line(shown.header) << '\n';
    return;
  }
  proto::write_recording(shown, proto::Form::full, out);
}

}  // namespace gridstep::tools
