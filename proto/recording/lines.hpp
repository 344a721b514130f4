#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "gridstep/simulation.hpp"
#include "proto/wire/catalog.hpp"

// The lines of a recording, to and from text.
namespace gridstep::proto {

/// Fixes the file's shape and, with the header's `engine`, the tick order, gate, generator and
/// hash.
inline constexpr int recording_version = 1;

/// The most that a header may allow.
inline constexpr SessionLimits highest_limits{
    .ticks = 1'000'000'000, .events = 1'000'000'000'000, .instructions = 1'000'000'000};

/// The hash once `tick` has run.
struct CheckLine {
  Tick tick = 0;
  Hash hash = 0;
};

struct FrameLine {
  Tick tick = 0;
  std::string text;
};

struct EndLine {
  Tick tick = 0;
  Hash hash = 0;
  /// As JSON. None if the session still ran.
  std::optional<std::string> result;
};

using RecordingLine = std::variant<Command, CheckLine, FrameLine, EndLine>;

inline Tick tick_of(const RecordingLine& line) {
  return std::visit([](const auto& any) { return any.tick; }, line);
}

enum class Form { lean, full };

std::string header_line(const Header& header);
std::string command_line(const GameType& game, const Command& command);
/// For any command but an input.
std::string plain_command_line(const Command& command);
std::string check_line(const CheckLine& check);
std::string end_line(const EndLine& end);
EndLine end_of(const Simulation& simulation);
/// The `reason` in a result's JSON.
std::string reason_in(std::string_view result);

/// A stored session runs just the rules that it began with. A recording runs those if the catalog
/// has its script, and otherwise what its game's name stands for now.
enum class HeaderOf { recording, stored_session };

/// The digest that a header, or a contest's terms, name. Empty if there is none.
std::string script_in(std::string_view text);
/// Says how the game's script or Lua differs from the header's. Empty if neither does.
std::string script_difference(std::string_view header, const GameType& game);

/// Both throw `Invalid`. An input that leaves out its `seq` has 0 there.
Header read_header_line(std::string_view text, const Catalog& catalog,
                        HeaderOf what = HeaderOf::recording);
RecordingLine read_line(std::string_view text, const Header& header);

/// Picks the checks that the lean form keeps: the first, then one a second at most.
class CheckSpacing {
 public:
  bool keeps(Tick tick) {
    if (tick < next_) return false;
    next_ = tick + ticks_per_second;
    return true;
  }

 private:
  Tick next_ = 1;
};

}  // namespace gridstep::proto
