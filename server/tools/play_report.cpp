#include "server/tools/play_report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "proto/json/json.hpp"
#include "server/tools/tally_report.hpp"

namespace gridstep::tools {
namespace {

std::string rate_cells(const std::optional<WinRate>& wins) {
  return wins ? fmt::format("{:.4f},{:.4f},{:.4f}", wins->rate, wins->low, wins->high) : ",,";
}

proto::OrderedJson rate_members(const std::optional<WinRate>& wins) {
  if (!wins) return {{"win_rate", nullptr}, {"win_rate_interval", nullptr}};
  return {{"win_rate", wins->rate}, {"win_rate_interval", {wins->low, wins->high}}};
}

proto::OrderedJson text_or_null(const std::string& text) {
  return text.empty() ? proto::OrderedJson() : proto::OrderedJson(text);
}

}  // namespace

std::optional<WinRate> PlayedLevel::win_rate() const {
  if (people.attempts == 0) return std::nullopt;
  return WinRate(people.wins, people.attempts);
}

std::optional<Distribution> PlayedLevel::attempts_to_win() const {
  if (people.attempts_to_win.empty()) return std::nullopt;
  Distribution counts;
  for (const int count : people.attempts_to_win) counts.add(count);
  return counts;
}

std::string PlayedLevel::difference() const {
  const std::optional<WinRate> wins = win_rate();
  if (!wins || !bot) return "";
  if (wins->high < bot->low) return "harder";
  return wins->low > bot->high ? "easier" : "";
}

std::int64_t PlayReport::attempts() const {
  std::int64_t sum = 0;
  for (const PlayedLevel& level : levels) sum += level.people.attempts;
  return sum;
}

std::string PlayReport::title() const {
  const auto count = [](std::int64_t number, const char* what) {
    return fmt::format("{} {}{}", number, what, number == 1 ? "" : "s");
  };
  return fmt::format("{}: {}, {}{}{}{}", game, count(attempts(), "attempt"),
                     count(players, "player"), since.empty() ? "" : ", since " + since,
                     until.empty() ? "" : ", until " + until, bot.empty() ? "" : "; beside " + bot);
}

std::vector<Row> PlayReport::rows() const {
  std::vector<Row> all{{"level", "players", "attempts", "win rate", "95% interval",
                        "attempts to win", "stopped", "stuck"}};
  if (!bot.empty()) all.back().insert(all.back().end(), {"bot", "for people"});
  for (const PlayedLevel& level : levels) {
    const server::LevelStatistics& people = level.people;
    const std::optional<WinRate> wins = level.win_rate();
    const std::optional<Distribution> to_win = level.attempts_to_win();
    Row& row = all.emplace_back(
        Row{level.id, std::to_string(people.players), std::to_string(people.attempts),
            wins ? percent(wins->rate) : "-",
            wins ? fmt::format("{:.1f} to {:5.1f}%", 100 * wins->low, 100 * wins->high) : "-",
            to_win ? fmt::format("{:.1f}", to_win->mean()) : "-", std::to_string(people.stopped),
            std::to_string(people.stuck)});
    if (!bot.empty())
      row.insert(row.end(), {level.bot ? percent(level.bot->rate) : "-", level.difference()});
  }
  return all;
}

std::string play_report_text(const PlayReport& report) {
  std::vector<Row> rows = report.rows();
  for (Row& row : rows) row.front() = printable(row.front());
  return report.title() + "\n\n" + table(rows);
}

std::string play_report_csv(const PlayReport& report) {
  std::string text = fmt::format(
      "level,players,attempts,wins,win_rate,low,high,winners,mean_attempts_to_win,"
      "median_attempts_to_win,p90_attempts_to_win,stopped,stuck{}\r\n",
      report.bot.empty() ? "" : ",bot_win_rate,bot_low,bot_high,for_people");
  for (const PlayedLevel& level : report.levels) {
    const server::LevelStatistics& people = level.people;
    const std::optional<Distribution> to_win = level.attempts_to_win();
    text += fmt::format(
        "{},{},{},{},{},{},{},{},{}{}\r\n", csv_text(level.id), people.players, people.attempts,
        people.wins, rate_cells(level.win_rate()), people.attempts_to_win.size(),
        to_win ? fmt::format("{:.2f},{},{}", to_win->mean(), to_win->percentile(50),
                             to_win->percentile(90))
               : ",,",
        people.stopped, people.stuck,
        report.bot.empty() ? "" : ',' + rate_cells(level.bot) + ',' + level.difference());
  }
  return text;
}

std::string play_report_json(const PlayReport& report) {
  proto::OrderedJson levels = proto::OrderedJson::array();
  for (const PlayedLevel& level : report.levels) {
    const server::LevelStatistics& people = level.people;
    proto::OrderedJson row{{"level", level.id},
                           {"players", people.players},
                           {"attempts", people.attempts},
                           {"wins", people.wins}};
    row.update(rate_members(level.win_rate()));
    row["winners"] = people.attempts_to_win.size();
    row["attempts_to_win"] = nullptr;
    if (const std::optional<Distribution> to_win = level.attempts_to_win()) {
      row["attempts_to_win"] = {{"mean", to_win->mean()},
                                {"p50", to_win->percentile(50)},
                                {"p90", to_win->percentile(90)}};
    }
    row["stopped"] = people.stopped;
    row["stuck"] = people.stuck;
    if (!report.bot.empty()) {
      row["bot"] = rate_members(level.bot);
      row["for_people"] = text_or_null(level.difference());
    }
    levels.push_back(std::move(row));
  }
  return proto::dump({{"game", report.game},
                      {"since", text_or_null(report.since)},
                      {"until", text_or_null(report.until)},
                      {"players", report.players},
                      {"attempts", report.attempts()},
                      {"levels", std::move(levels)}}) +
         '\n';
}

}  // namespace gridstep::tools
