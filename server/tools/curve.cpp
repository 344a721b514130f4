#include "server/tools/curve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "proto/json/json.hpp"
#include "server/tools/tally_report.hpp"

namespace gridstep::tools {
namespace {

std::string median_score(const Tally& tally) {
  const auto score = tally.stats.find(tally.scoring.stat);
  return score == tally.stats.end() ? "" : std::to_string(score->second.percentile(50));
}

}  // namespace

// A spreadsheet would run text that begins like a formula.
std::string csv_text(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  std::string quoted =
      first != std::string::npos && text.find_first_of("=+-@\t\r\n", first) == first ? "\"'" : "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string percent(double share) {
  return fmt::format("{:.1f}%", 100 * share);
}

std::string printable(const std::string& text) {
  const bool is_plain =
      std::ranges::none_of(text, [](unsigned char letter) { return letter < ' '; });
  return is_plain ? text : proto::quoted(text);
}

std::string Curve::title() const {
  const Trial& first = trials.front();
  const About& about = first.header.game->about;
  return fmt::format("{}, rules {}, seats {}, seed {}: {} sessions each of the {} bot",
                     about.name.view(), about.rules, first.header.seats,
                     proto::quoted(first.header.seed), first.tally.sessions, bot);
}

std::string Curve::label_of(const Trial& trial) const {
  if (!trial.value) return trial.level;
  const std::string setting = fmt::format("{}={}", swept, *trial.value);
  return trials.front().stem == trials.back().stem ? setting : trial.level + ", " + setting;
}

WinRate::WinRate(std::int64_t wins, std::int64_t attempts) {
  constexpr double z = 1.959964;
  const auto count = static_cast<double>(attempts);
  rate = static_cast<double>(wins) / count;
  const double centre = (rate + z * z / (2 * count)) / (1 + z * z / count);
  const double reach =
      z * std::sqrt(rate * (1 - rate) / count + z * z / (4 * count * count)) / (1 + z * z / count);
  low = wins == 0 ? 0 : centre - reach;
  high = wins == attempts ? 1 : centre + reach;
}

std::string curve_text(const Curve& curve) {
  std::vector<Row> rows{{"level", "wins", "win rate", "95% interval",
                         "median " + curve.trials.front().tally.scoring.stat}};
  for (const Trial& trial : curve.trials) {
    const WinRate wins(trial.tally);
    rows.push_back({printable(curve.label_of(trial)), std::to_string(trial.tally.wins),
                    percent(wins.rate),
                    fmt::format("{:.1f} to {:5.1f}%", 100 * wins.low, 100 * wins.high),
                    median_score(trial.tally)});
  }
  return curve.title() + "\n\n" + table(rows);
}

std::string curve_csv(const Curve& curve) {
  const auto swept = [&](const std::string& cell) { return curve.swept.empty() ? "" : cell + ','; };
  std::string text =
      "level," + swept(csv_text(curve.swept)) + "sessions,wins,win_rate,low,high,median_score\r\n";
  for (const Trial& trial : curve.trials) {
    const WinRate wins(trial.tally);
    text +=
        fmt::format("{},{}{},{},{:.4f},{:.4f},{:.4f},{}\r\n", csv_text(trial.level),
                    swept(std::to_string(trial.value.value_or(0))), trial.tally.sessions,
                    trial.tally.wins, wins.rate, wins.low, wins.high, median_score(trial.tally));
  }
  return text;
}

std::string curve_json(const Curve& curve) {
  proto::OrderedJson levels = proto::OrderedJson::array();
  for (const Trial& trial : curve.trials) {
    proto::OrderedJson& level = levels.emplace_back(proto::OrderedJson{{"level", trial.level}});
    if (trial.value) level["sweep"] = {{"field", curve.swept}, {"value", *trial.value}};
    level.update(proto::OrderedJson::parse(tally_json(trial.tally, trial.header, curve.bot)));
  }
  return proto::dump({{"levels", std::move(levels)}}) + '\n';
}

}  // namespace gridstep::tools
