#include <fmt/format.h>

#include <algorithm>

#include "server/tools/curve.hpp"
#include "server/tools/html_page.hpp"
#include "server/tools/tally_report.hpp"

namespace gridstep::tools {
namespace {

bool expects_a_range(const Curve& curve) {
  return curve.expected != Curve().expected;
}

// Empty if it lies within what is expected.
std::string miss_of(const Curve& curve, const Trial& trial) {
  const double rate =
      100 * static_cast<double>(trial.tally.wins) / static_cast<double>(trial.tally.sessions);
  if (rate < curve.expected.first) return "too hard";
  return rate > curve.expected.second ? "too easy" : "";
}

// With a sweep they are its values, which each level has in turn. Otherwise they number the rows.
std::vector<std::string> columns_of(const Curve& curve) {
  std::vector<std::string> labels;
  for (const Trial& trial : curve.trials) {
    if (trial.value && !labels.empty() && trial.value == curve.trials.front().value) break;
    labels.push_back(std::to_string(trial.value.value_or(std::ssize(labels) + 1)));
  }
  return labels;
}

void draw_curve(html::Node body, const Curve& curve) {
  const std::vector<std::string> columns = columns_of(curve);
  const std::size_t lines = curve.trials.size() / columns.size();
  html::ShareChart chart(body, columns);
  const html::Node legend = html::add(body, "p");
  if (expects_a_range(curve)) {
    const auto [low, high] = curve.expected;
    chart.draw_band(low / 100, high / 100);
    html::add_key(legend, "■", "#b9e0c4", fmt::format("expected: {} to {}%", low, high));
    html::add_key(legend, "◯", html::red, "outside that");
  }
  for (std::size_t line = 0; line < lines; ++line) {
    std::vector<html::ShareChart::Point> points;
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const Trial& trial = curve.trials[line * columns.size() + column];
      points.push_back(
          {column, WinRate(trial.tally), curve.label_of(trial), !miss_of(curve, trial).empty()});
    }
    // Steps of the golden angle keep neighbours' hues apart, however many there are.
    const std::string colour = fmt::format("hsl({}, 75%, 42%)", (214 + 137 * line) % 360);
    chart.draw_line(points, colour);
    if (lines > 1) html::add_key(legend, "●", colour, curve.trials[line * columns.size()].level);
  }
}

void add_table(html::Node body, const Curve& curve) {
  const html::Node table = html::add(body, "table");
  const html::Node head =
      html::add_row(table, "th", {"#", "level", "wins", "win rate", "95% interval"});
  if (expects_a_range(curve)) html::add(head, "th");
  for (int number = 0; const Trial& trial : curve.trials) {
    const WinRate wins(trial.tally);
    html::Node row = html::add_row(
        table, "td",
        {std::to_string(++number), curve.label_of(trial), std::to_string(trial.tally.wins),
         percent(wins.rate), percent(wins.low) + " to " + percent(wins.high)});
    const std::string miss = miss_of(curve, trial);
    if (expects_a_range(curve)) html::add(row, "td", miss);
    if (!miss.empty()) row.append_attribute("class") = "marked";
  }
}

void draw_histogram(html::Node figure, const Tally& tally) {
  constexpr double width = 280;
  constexpr double height = 90;
  const auto [name, bins] = histogram_of(tally);
  const auto most =
      static_cast<double>(std::ranges::max(bins, {}, &Distribution::Bin::count).count);
  const double step = width / static_cast<double>(bins.size());
  const html::Node chart = html::add_chart(figure, "0 0 280 112");
  for (double x = 0; const auto& [from, to, count] : bins) {
    const double bar = height * static_cast<double>(count) / most;
    const html::Node drawn = html::shape(
        chart, "rect", {{"x", x}, {"y", height + 2 - bar}, {"width", step - 1}, {"height", bar}});
    html::add(drawn, "title", fmt::format("{} to {}: {} sessions", from, to, count));
    x += step;
  }
  html::write_at(chart, 0, 108, "start", std::to_string(bins.front().from));
  html::write_at(chart, width / 2, 108, "middle", name);
  html::write_at(chart, width, 108, "end", std::to_string(bins.back().to));
}

}  // namespace

std::string curve_html(const Curve& curve) {
  const html::Page page("Difficulty of " + curve.trials.front().header.game->about.name.str());
  const html::Node body = page.body();
  html::add(body, "p", curve.title());
  html::add(body, "h2", curve.swept.empty() ? "Win rate by level" : "Win rate by " + curve.swept);
  draw_curve(body, curve);
  add_table(body, curve);
  html::add(body, "h2", "Histograms");
  const html::Node figures = html::add(body, "section");
  for (const Trial& trial : curve.trials) {
    const html::Node figure = html::add(figures, "figure");
    html::add(figure, "figcaption", curve.label_of(trial));
    draw_histogram(figure, trial.tally);
  }
  return page.text();
}

}  // namespace gridstep::tools
