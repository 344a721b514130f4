#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/directory/level_statistics.hpp"
#include "server/tools/curve.hpp"

// What `gridstep report` shows: how people do in a game's levels, and perhaps how its bot does.
namespace gridstep::tools {

struct PlayedLevel {
  std::string id;
  /// Its config's `name`, or empty.
  std::string name;
  server::LevelStatistics people;
  std::optional<WinRate> bot;

  /// None with no attempt.
  std::optional<WinRate> win_rate() const;
  /// None until a player has won.
  std::optional<Distribution> attempts_to_win() const;
  /// `harder` or `easier` for people than for the bot, if their intervals lie apart. Else empty.
  std::string difference() const;
};

struct PlayReport {
  std::string game;
  /// In RFC 3339. Each is empty for no bound.
  std::string since;
  std::string until;
  std::int64_t players = 0;
  /// In their order.
  std::vector<PlayedLevel> levels;
  /// How the bot has played, such as `200 sessions each of the greedy bot`. Empty if it hasn't.
  std::string bot;

  std::int64_t attempts() const;
  /// On one line: what was counted.
  std::string title() const;
  /// A head, and a row for each level. The cells may hold any text.
  std::vector<std::vector<std::string>> rows() const;
};

std::string play_report_text(const PlayReport& report);
std::string play_report_csv(const PlayReport& report);
std::string play_report_json(const PlayReport& report);
/// A page that needs no other file: both curves, where players stop, and the table.
std::string play_report_html(const PlayReport& report);

}  // namespace gridstep::tools
