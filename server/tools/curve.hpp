#pragma once

#include <string>
#include <utility>
#include <vector>

#include "gridstep/simulation.hpp"
#include "server/tools/tally.hpp"

// The win rates of several configs side by side: a pack's levels, or a sweep's values.
namespace gridstep::tools {

struct Trial {
  /// The config's `name`, or else its file's.
  std::string level;
  /// The file's name without its folder and ending. Empty if there is no file.
  std::string stem;
  /// Of the swept field.
  std::optional<std::int64_t> value;
  Header header;
  Tally tally{1, {}};
};

struct Curve {
  std::string bot;
  /// Empty for no sweep.
  std::string swept;
  /// At least one.
  std::vector<Trial> trials;
  /// The percentages that each win rate should lie between.
  std::pair<double, double> expected{0, 100};

  /// On one line: what was played, and by whom.
  std::string title() const;
  /// The level and the swept value, as far as they tell the trials apart. It may hold any text.
  std::string label_of(const Trial& trial) const;
};

/// Wilson's 95% interval for the win rate, from 0 to 1.
struct WinRate {
  /// Of at least one attempt.
  WinRate(std::int64_t wins, std::int64_t attempts);
  explicit WinRate(const Tally& tally) : WinRate(tally.wins, tally.sessions) {}

  double rate;
  double low;
  double high;
};

std::string curve_text(const Curve& curve);
std::string curve_csv(const Curve& curve);
std::string curve_json(const Curve& curve);
/// A page that needs no other file: the curve, the table, and each trial's histogram.
std::string curve_html(const Curve& curve);

/// As it is, or quoted if it would not stay on one line of a terminal.
std::string printable(const std::string& text);
/// As a quoted cell.
std::string csv_text(const std::string& text);
std::string percent(double share);

}  // namespace gridstep::tools
