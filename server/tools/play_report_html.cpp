#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "server/tools/html_page.hpp"
#include "server/tools/play_report.hpp"

namespace gridstep::tools {
namespace {

std::vector<std::string> ids_of(const PlayReport& report) {
  std::vector<std::string> ids;
  ids.reserve(report.levels.size());
  for (const PlayedLevel& level : report.levels) ids.push_back(level.id);
  return ids;
}

void draw_win_rates(html::Node body, const PlayReport& report) {
  std::vector<html::ShareChart::Point> people;
  std::vector<html::ShareChart::Point> bot;
  for (std::size_t column = 0; const PlayedLevel& level : report.levels) {
    if (const std::optional<WinRate> wins = level.win_rate())
      people.push_back({column, *wins, level.id + ", people", !level.difference().empty()});
    if (level.bot) bot.push_back({column, *level.bot, level.id + ", the bot"});
    ++column;
  }
  html::ShareChart chart(body, ids_of(report));
  chart.draw_line(bot, html::orange);
  chart.draw_line(people, html::blue);
  const html::Node legend = html::add(body, "p");
  html::add_key(legend, "●", html::blue, "people");
  html::add_key(legend, "●", html::orange, "the bot");
  html::add_key(legend, "◯", html::red, "they differ: the 95% intervals don't overlap");
}

void draw_stops(html::Node body, const PlayReport& report) {
  const auto share = [&](std::int64_t count) {
    return static_cast<double>(count) / static_cast<double>(report.players);
  };
  double most = 0;
  for (const PlayedLevel& level : report.levels) most = std::max(most, share(level.people.stopped));
  // A multiple of 4% has whole numbers at its quarters.
  html::ShareChart chart(body, ids_of(report), std::ceil(most * 25) / 25);
  for (std::size_t column = 0; const PlayedLevel& level : report.levels) {
    const server::LevelStatistics& people = level.people;
    chart.draw_bar(column, 0, share(people.stuck), html::red,
                   fmt::format("{}: {} are stuck", level.id, people.stuck));
    chart.draw_bar(column++, share(people.stuck), share(people.stopped), html::blue,
                   fmt::format("{}: {} won it", level.id, people.stopped - people.stuck));
  }
  const html::Node legend = html::add(body, "p");
  html::add_key(legend, "■", html::red,
                "stuck: it is their furthest level, and they haven't won it");
  html::add_key(legend, "■", html::blue, "they won it, and have played no later one");
}

void add_levels_table(html::Node body, const PlayReport& report) {
  const html::Node table = html::add(body, "table");
  std::vector<std::vector<std::string>> rows = report.rows();
  rows.front().insert(rows.front().begin() + 1, "name");
  html::add_row(table, "th", rows.front());
  for (std::size_t index = 0; const PlayedLevel& level : report.levels) {
    std::vector<std::string>& cells = rows[++index];
    cells.insert(cells.begin() + 1, level.name);
    html::Node row = html::add_row(table, "td", cells);
    if (!level.difference().empty()) row.append_attribute("class") = "marked";
  }
}

}  // namespace

std::string play_report_html(const PlayReport& report) {
  const html::Page page("How people play " + report.game);
  const html::Node body = page.body();
  html::add(body, "p", report.title());
  html::add(body, "h2", "Win rate by level");
  draw_win_rates(body, report);
  if (report.players > 0) {
    html::add(body, "h2", "Where players stop, as a share of all players");
    draw_stops(body, report);
  }
  html::add(body, "h2", "Levels");
  add_levels_table(body, report);
  return page.text();
}

}  // namespace gridstep::tools
