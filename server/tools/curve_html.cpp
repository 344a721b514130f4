#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "server/tools/curve.hpp"
#include "server/tools/tally_report.hpp"

namespace gridstep::tools {
namespace {

using Node = pugi::xml_node;

constexpr const char* style = R"(
  body { font: 15px system-ui, sans-serif; color: #1c2033; max-width: 960px; margin: 24px auto; padding: 0 16px }
  svg { width: 100% } svg text { font-size: 12px; fill: #555b75 }
  .grid { stroke: #dfe2ee } .interval { stroke: #9cc4f5; stroke-width: 5 }
  polyline { fill: none; stroke: #1f6fd6; stroke-width: 2 } circle, rect { fill: #1f6fd6 }
  table { border-collapse: collapse } td, th { padding: 3px 12px; text-align: right; border-bottom: 1px solid #dfe2ee }
  td:nth-child(2), th:nth-child(2) { text-align: left } td, figcaption { overflow-wrap: anywhere }
  section { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 20px } figure { margin: 0 }
)";

Node add(Node parent, const char* name, const std::string& text = "") {
  Node child = parent.append_child(name);
  if (!text.empty()) child.text() = printable(text).c_str();
  return child;
}

Node shape(Node parent, const char* name,
           std::initializer_list<std::pair<const char*, double>> places,
           const char* kind = nullptr) {
  Node child = parent.append_child(name);
  for (const auto& [attribute, value] : places)
    child.append_attribute(attribute) = fmt::format("{:.1f}", value).c_str();
  if (kind) child.append_attribute("class") = kind;
  return child;
}

void write_at(Node chart, double x, double y, const char* anchor, const std::string& text) {
  Node label = shape(chart, "text", {{"x", x}, {"y", y}});
  label.append_attribute("text-anchor") = anchor;
  label.text() = text.c_str();
}

Node add_chart(Node parent, const char* box) {
  Node chart = parent.append_child("svg");
  chart.append_attribute("viewBox") = box;
  return chart;
}

std::string percent(double share) {
  return fmt::format("{:.1f}%", 100 * share);
}

void draw_curve(Node body, const Curve& curve) {
  constexpr double left = 50;
  constexpr double width = 900;
  constexpr std::size_t most_labels = 30;
  const auto y_of = [](double share) { return 290 - 280 * share; };
  Node chart = add_chart(body, "0 0 960 320");
  for (int mark = 0; mark <= 100; mark += 25) {
    const double y = y_of(mark / 100.0);
    shape(chart, "line", {{"x1", left}, {"x2", left + width}, {"y1", y}, {"y2", y}}, "grid");
    write_at(chart, left - 8, y + 4, "end", fmt::format("{}%", mark));
  }
  const std::size_t count = curve.trials.size();
  const bool is_one_level = curve.trials.front().stem == curve.trials.back().stem;
  std::string points;
  for (std::size_t index = 0; const Trial& trial : curve.trials) {
    const WinRate wins(trial.tally);
    const double x = left + width * (static_cast<double>(index) + 0.5) / static_cast<double>(count);
    shape(chart, "line", {{"x1", x}, {"x2", x}, {"y1", y_of(wins.low)}, {"y2", y_of(wins.high)}},
          "interval");
    add(shape(chart, "circle", {{"cx", x}, {"cy", y_of(wins.rate)}, {"r", 4}}), "title",
        curve.label_of(trial) + ": " + percent(wins.rate));
    points += fmt::format("{:.1f},{:.1f} ", x, y_of(wins.rate));
    if (index++ % (1 + count / most_labels) != 0) continue;
    write_at(chart, x, 310, "middle",
             is_one_level && trial.value ? std::to_string(*trial.value) : std::to_string(index));
  }
  chart.append_child("polyline").append_attribute("points") = points.c_str();
}

void add_table(Node body, const Curve& curve) {
  Node table = add(body, "table");
  Node head = add(table, "tr");
  for (const char* name : {"#", "level", "wins", "win rate", "95% interval"}) add(head, "th", name);
  for (int number = 0; const Trial& trial : curve.trials) {
    const WinRate wins(trial.tally);
    Node row = add(table, "tr");
    for (const std::string& cell :
         {std::to_string(++number), curve.label_of(trial), std::to_string(trial.tally.wins),
          percent(wins.rate), percent(wins.low) + " to " + percent(wins.high)}) {
      add(row, "td", cell);
    }
  }
}

void draw_histogram(Node figure, const Tally& tally) {
  constexpr double width = 280;
  constexpr double height = 90;
  const auto [name, bins] = histogram_of(tally);
  const auto most =
      static_cast<double>(std::ranges::max(bins, {}, &Distribution::Bin::count).count);
  const double step = width / static_cast<double>(bins.size());
  Node chart = add_chart(figure, "0 0 280 112");
  for (double x = 0; const auto& [from, to, count] : bins) {
    const double bar = height * static_cast<double>(count) / most;
    Node drawn = shape(chart, "rect",
                       {{"x", x}, {"y", height + 2 - bar}, {"width", step - 1}, {"height", bar}});
    add(drawn, "title", fmt::format("{} to {}: {} sessions", from, to, count));
    x += step;
  }
  write_at(chart, 0, 108, "start", std::to_string(bins.front().from));
  write_at(chart, width / 2, 108, "middle", name);
  write_at(chart, width, 108, "end", std::to_string(bins.back().to));
}

}  // namespace

std::string curve_html(const Curve& curve) {
  pugi::xml_document page;
  Node html = page.append_child("html");
  html.append_attribute("lang") = "en";
  Node head = add(html, "head");
  add(head, "title", "Difficulty of " + curve.trials.front().header.game->about.name.str());
  add(head, "style").text() = style;
  Node body = add(html, "body");
  add(body, "h1", head.child_value("title"));
  add(body, "p", curve.title());
  add(body, "h2", curve.swept.empty() ? "Win rate by level" : "Win rate by " + curve.swept);
  draw_curve(body, curve);
  add_table(body, curve);
  add(body, "h2", "Histograms");
  Node figures = add(body, "section");
  for (const Trial& trial : curve.trials) {
    Node figure = add(figures, "figure");
    add(figure, "figcaption", curve.label_of(trial));
    draw_histogram(figure, trial.tally);
  }
  std::ostringstream text;
  text << "<!doctype html>\n<meta charset=\"utf-8\">\n";
  page.save(text, " ",
            pugi::format_indent | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
  return std::move(text).str();
}

}  // namespace gridstep::tools
