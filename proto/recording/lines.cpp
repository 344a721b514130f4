#include "proto/recording/lines.hpp"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"
#include "proto/json/json_text.hpp"
#include "proto/wire/frame_text.hpp"
#include "proto/wire/requests.hpp"

namespace gridstep::proto {
namespace {

constexpr std::string_view format_name = "gridstep-replay";

// The commands come first, in the order of `CommandKind`.
enum class Type {
  input,
  cancel,
  resign,
  disconnect,
  timeout,
  stop,
  abandon,
  abort,
  check,
  frame,
  end
};

Hash read_hash(const Field& field) {
  const std::string text = field.text();
  const char* const end = text.data() + text.size();
  Hash hash = 0;
  if (text.size() != 16 || std::from_chars(text.data(), end, hash, 16).ptr != end) {
    field.refuse("16 hex digits");
  }
  return hash;
}

std::string text_or_empty(const Field& field) {
  return field.given() ? field.text() : "";
}

// Only a header that was written by hand leaves out its rules.
int read_engine(const Field& line) {
  if (line["engine"].given()) return static_cast<int>(line["engine"].integer(1, latest_engine));
  return line["rules"].given() ? 1 : latest_engine;
}

const GameType& recorded_game(const Field& line, const Catalog& catalog, HeaderOf what,
                              int engine) {
  const std::string name = line["game"].text();
  const std::optional<int> rules = read_rules(line);
  if (!rules) return catalog.latest(name).for_engine(engine);
  const std::string script = text_or_empty(line["script"]);
  if (what == HeaderOf::stored_session)
    return catalog.exactly(name, *rules, script).for_engine(engine);
  if (const GameType* known = catalog.with_script(script)) {
    const GameType& game = known->for_engine(engine);
    if (game.about.name.view() == name && game.about.rules == *rules) return game;
  }
  return catalog.find(name, *rules).for_engine(engine);
}

SessionLimits read_limits(const Field& field) {
  SessionLimits limits;
  if (field["ticks"].given()) limits.ticks = field["ticks"].integer(1, highest_limits.ticks);
  if (field["events"].given()) limits.events = field["events"].integer(1, highest_limits.events);
  if (const Field most = field["instructions"]; most.given()) {
    limits.instructions = most.integer(1, highest_limits.instructions);
  }
  return limits;
}

Command read_command(const Field& line, CommandKind kind, const Header& header) {
  Command command{.kind = kind, .tick = line["tick"].integer(1, header.limits.ticks)};
  if (const Field seat = line["seat"]; seat.given()) {
    command.seat = static_cast<Seat>(seat.integer(0, header.seats - 1));
  }
  if (kind == CommandKind::cancel)
    command.withdraws = line["withdraws"].given() && line["withdraws"].flag();
  if (kind != CommandKind::input) return command;
  command.action = read_action(*header.game, line["action"]);
  if (const Field seq = line["seq"]; seq.given()) {
    const bool is_backends = header.game->role_of(command.action) == ActionRole::backend;
    command.seq =
        is_backends ? seq.integer(-max_safe_integer, -1) : seq.integer(1, max_safe_integer);
  }
  command.repeat = line["repeat"].given() && line["repeat"].flag();
  return command;
}

ObjectText start_of(const Command& command) {
  ObjectText line = object_of_type(name_of(command.kind));
  line.number("tick", command.tick).number("seat", command.seat);
  return line;
}

}  // namespace

std::string header_line(const Header& header) {
  OrderedJson json;
  json["type"] = "header";
  json["format"] = format_name;
  json["version"] = recording_version;
  if (header.engine > 1) json["engine"] = header.engine;
  json["game"] = header.game->about.name.view();
  json["rules"] = header.game->about.rules;
  json["seed"] = header.seed;
  json["seats"] = header.seats;
  if (header.engine >= 3 && header.seats > 1) json["cooperative"] = header.is_cooperative();
  if (header.rejects_out_of_turn) json["out_of_turn"] = "reject";
  if (!header.level.empty()) json["level"] = header.level;
  json["config"] = write_config(*header.game, header.config);
  json["limits"] = {{"ticks", header.limits.ticks}, {"events", header.limits.events}};
  if (const auto& script = header.game->script) {
    json["limits"]["instructions"] = header.limits.instructions;
    json["script"] = script->digest;
    json["lua"] = script->release;
  }
  if (!header.assets.empty()) json["assets"] = header.assets;
  return dump(json);
}

std::string plain_command_line(const Command& command) {
  return start_of(command).finish();
}

std::string command_line(const GameType& game, const Command& command) {
  ObjectText line = start_of(command);
  if (command.kind == CommandKind::input) {
    line.number("seq", command.seq).json("action", action_text(game, command.action));
    if (command.repeat) line.flag("repeat", true);
  }
  if (command.withdraws) line.flag("withdraws", true);
  return line.finish();
}

std::string check_line(const CheckLine& check) {
  return object_of_type("check")
      .number("tick", check.tick)
      .text("hash", hash_text(check.hash))
      .finish();
}

std::string end_line(const EndLine& end) {
  ObjectText line = object_of_type("end");
  line.number("tick", end.tick).json("result", end.result.value_or("null"));
  return line.text("hash", hash_text(end.hash)).finish();
}

EndLine end_of(const Simulation& simulation) {
  EndLine end{simulation.tick(), simulation.hash()};
  if (simulation.result()) end.result = result_text(*simulation.result());
  return end;
}

std::string reason_in(std::string_view result) {
  const Document document(result);
  return document.root()["reason"].text();
}

std::string script_in(std::string_view text) {
  const Document document(text);
  return text_or_empty(document.root()["script"]);
}

std::string script_difference(std::string_view header, const GameType& game) {
  const Document document(header);
  const std::string digest = text_or_empty(document.root()["script"]);
  const std::string release = text_or_empty(document.root()["lua"]);
  if (digest.empty() || !game.script) return "";
  std::string text;
  if (digest != game.script->digest) {
    text += fmt::format("; it was recorded with the script {}, and this is {}", excerpt(digest),
                        game.script->digest);
  }
  if (release != game.script->release) {
    text += fmt::format("; it was recorded with Lua {}, and this is {}", excerpt(release),
                        game.script->release);
  }
  return text;
}

Header read_header_line(std::string_view text, const Catalog& catalog, HeaderOf what) {
  const Document document(text);
  const Field line = document.root();
  line["type"].choice({"header"});
  line["format"].choice({format_name});
  if (const auto version = line["version"].integer(1, max_safe_integer);
      version != recording_version) {
    throw Invalid(fmt::format("the recording has version {}, and this program reads version {}",
                              version, recording_version));
  }
  const int engine = read_engine(line);
  const GameType& game = recorded_game(line, catalog, what, engine);
  const Field cooperative = line["cooperative"];
  return {.game = &game,
          .seed = read_seed(line["seed"]),
          .seats = read_seats(line["seats"], game),
          .config = read_config(game, line["config"]),
          .limits = read_limits(line["limits"]),
          .engine = engine,
          .cooperative = cooperative.given() ? std::optional(cooperative.flag()) : std::nullopt,
          .rejects_out_of_turn =
              line["out_of_turn"].given() && line["out_of_turn"].choice({"hold", "reject"}) == 1,
          .level = text_or_empty(line["level"]),
          .assets = text_or_empty(line["assets"])};
}

RecordingLine read_line(std::string_view text, const Header& header) {
  const Document document(text);
  const Field line = document.root();
  const auto type =
      static_cast<Type>(line["type"].choice({"input", "cancel", "resign", "disconnect", "timeout",
                                             "stop", "abandon", "abort", "check", "frame", "end"}));
  if (type < Type::check) return read_command(line, static_cast<CommandKind>(type), header);

  const Tick tick = line["tick"].integer(0, header.limits.ticks);
  if (type == Type::frame) return FrameLine{tick, std::string(text)};
  const Hash hash = read_hash(line["hash"]);
  if (type == Type::check) return CheckLine{tick, hash};
  const Field result = line["result"];
  return EndLine{tick, hash, result.given() ? std::optional(result.tree().dump()) : std::nullopt};
}

}  // namespace gridstep::proto
