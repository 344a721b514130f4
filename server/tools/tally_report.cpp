#include "server/tools/tally_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"
#include "server/tools/curve.hpp"

namespace gridstep::tools {
namespace {

struct Rank {
  const char* name;
  int percent;
};
constexpr auto ranks = std::to_array<Rank>({{"min", 0},
                                            {"p10", 10},
                                            {"p25", 25},
                                            {"p50", 50},
                                            {"p75", 75},
                                            {"p90", 90},
                                            {"p99", 99},
                                            {"max", 100}});

double share(std::int64_t count, const Tally& tally) {
  return static_cast<double>(count) / static_cast<double>(tally.sessions);
}

const Distribution* score_of(const Tally& tally) {
  const auto found = tally.stats.find(tally.scoring.stat);
  return found == tally.stats.end() ? nullptr : &found->second;
}

// In letters, not in the bytes of UTF-8.
std::size_t width_of(const std::string& text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return byte / 64 != 2; }));
}

std::string outcomes_text(const Tally& tally) {
  std::vector<Row> rows;
  const auto add = [&](std::string name, std::int64_t count) {
    rows.push_back({std::move(name), fmt::format("{:.1f}%", 100 * share(count, tally)),
                    fmt::to_string(count)});
  };
  const Scoring& scoring = tally.scoring;
  add(scoring.target ? fmt::format("win rate ({} >= {})", scoring.stat, *scoring.target)
                     : "win rate",
      tally.wins);
  for (std::size_t seat = 0; tally.seat_wins.size() > 1 && seat < tally.seat_wins.size(); ++seat) {
    add(fmt::format("  seat {}", seat), tally.seat_wins[seat]);
  }
  for (const auto& [reason, count] : tally.reasons) add("ended " + reason, count);

  const bool hint = tally.wins == 0 && !scoring.target && score_of(tally);
  return table(rows) +
         (hint ? fmt::format("No session named a winner. --target N counts {} >= N as a win.\n",
                             scoring.stat)
               : "");
}

std::string percentiles_text(const Tally& tally) {
  std::vector<Row> rows{{""}};
  for (const Rank& rank : ranks) rows[0].emplace_back(rank.name);
  rows[0].emplace_back("mean");
  const auto add = [&](const std::string& name, const Distribution& values) {
    Row& row = rows.emplace_back(Row{name});
    for (const Rank& rank : ranks) row.push_back(fmt::to_string(values.percentile(rank.percent)));
    row.push_back(fmt::format("{:.1f}", values.mean()));
  };
  add("length (ticks)", tally.length);
  for (const auto& [name, values] : tally.stats) add(name, values);
  return table(rows);
}

std::string histogram_text(const Tally& tally) {
  constexpr std::int64_t longest_bar = 40;
  const auto [name, bins] = histogram_of(tally);
  const std::int64_t most = std::ranges::max(bins, {}, &Distribution::Bin::count).count;
  const std::size_t digits = std::max(fmt::formatted_size("{}", bins.front().from),
                                      fmt::formatted_size("{}", bins.back().to));
  std::string text = name + '\n';
  for (const auto& [from, to, count] : bins) {
    text += fmt::format("  {:>{}}", from, digits);
    if (to > from) text += fmt::format(" to {:>{}}", to, digits);
    const auto bar = static_cast<std::size_t>((count * longest_bar + most - 1) / most);
    text += fmt::format(" |{} {}\n", std::string(bar, '#'), count);
  }
  return text;
}

proto::OrderedJson percentiles_json(const Distribution& values) {
  proto::OrderedJson json;
  for (const Rank& rank : ranks) json[rank.name] = values.percentile(rank.percent);
  json["mean"] = values.mean();
  return json;
}

}  // namespace

std::pair<std::string, std::vector<Distribution::Bin>> histogram_of(const Tally& tally) {
  if (const Distribution* score = score_of(tally)) return {tally.scoring.stat, score->histogram()};
  return {"length", tally.length.histogram()};
}

std::string table(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("{:<{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
    text += '\n';
  }
  return text;
}

std::string tally_text(const Tally& tally, const Header& header, std::string_view bot) {
  const About& about = header.game->about;
  return fmt::format("{}, rules {}, seats {}, seed {}: {} sessions of the {} bot\n\n{}\n{}\n{}",
                     about.name.view(), about.rules, header.seats, proto::quoted(header.seed),
                     tally.sessions, bot, outcomes_text(tally), percentiles_text(tally),
                     histogram_text(tally));
}

std::string tally_json(const Tally& tally, const Header& header, std::string_view bot) {
  proto::OrderedJson json;
  json["game"] = header.game->about.name.view();
  json["rules"] = header.game->about.rules;
  json["seats"] = header.seats;
  json["config"] = proto::write_config(*header.game, header.config);
  json["seed"] = header.seed;
  json["bot"] = bot;
  json["max_ticks"] = header.limits.ticks;
  json["target"] =
      tally.scoring.target ? proto::OrderedJson(*tally.scoring.target) : proto::OrderedJson();
  json["sessions"] = tally.sessions;
  json["wins"] = tally.wins;
  json["win_rate"] = share(tally.wins, tally);
  json["win_rate_interval"] = {WinRate(tally).low, WinRate(tally).high};
  json["seat_wins"] = tally.seat_wins;
  json["reasons"] = tally.reasons;
  json["length"] = percentiles_json(tally.length);
  json["score"] = score_of(tally) ? percentiles_json(*score_of(tally)) : proto::OrderedJson();
  json["stats"] = proto::OrderedJson::object();
  for (const auto& [name, values] : tally.stats) json["stats"][name] = percentiles_json(values);

  const auto [name, bins] = histogram_of(tally);
  json["histogram"]["of"] = name;
  for (const auto& [from, to, count] : bins) {
    json["histogram"]["bins"].push_back({{"from", from}, {"to", to}, {"count", count}});
  }
  return proto::dump(json) + '\n';
}

}  // namespace gridstep::tools
