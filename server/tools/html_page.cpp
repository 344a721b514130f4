#include "server/tools/html_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace gridstep::tools::html {
namespace {

constexpr const char* style = R"(
  body { font: 15px system-ui, sans-serif; color: #1c2033; max-width: 960px; margin: 24px auto; padding: 0 16px }
  svg { width: 100% } svg text { font-size: 12px; fill: #555b75 }
  .grid { stroke: #dfe2ee } .interval { stroke: currentColor; stroke-width: 5; opacity: .35 }
  polyline { fill: none; stroke: currentColor; stroke-width: 2 } circle, rect { fill: currentColor } figure svg { color: #1f6fd6 }
  .band { fill: #2da44e; opacity: .14 } .ring { fill: none; stroke: #d1242f; stroke-width: 2 } .marked { color: #d1242f }
  .legend { display: flex; flex-wrap: wrap; gap: 2px 18px } .legend span { overflow-wrap: anywhere }
  table { border-collapse: collapse } td, th { padding: 3px 10px; text-align: right; border-bottom: 1px solid #dfe2ee }
  td:nth-child(2), th:nth-child(2) { text-align: left; min-width: 9em } td:nth-child(2), figcaption { overflow-wrap: anywhere }
  td:not(:nth-child(2)) { white-space: nowrap }
  section { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 20px } figure { margin: 0 }
)";

constexpr double chart_left = 50;
constexpr double chart_width = 900;

}  // namespace

Page::Page(const std::string& title) {
  Node root = document_.append_child("html");
  root.append_attribute("lang") = "en";
  const Node head = add(root, "head");
  add(head, "title", title);
  add(head, "style").text() = style;
  body_ = add(root, "body");
  add(body_, "h1", title);
}

std::string Page::text() const {
  std::ostringstream text;
  text << "<!doctype html>\n<meta charset=\"utf-8\">\n";
  document_.save(
      text, " ",
      pugi::format_indent | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
  return std::move(text).str();
}

Node add(Node parent, const char* name, const std::string& text) {
  Node child = parent.append_child(name);
  if (!text.empty()) child.text() = printable(text).c_str();
  return child;
}

Node add_row(Node table, const char* cell, const std::vector<std::string>& texts) {
  const Node row = add(table, "tr");
  for (const std::string& text : texts) add(row, cell, text);
  return row;
}

Node shape(Node parent, const char* name,
           std::initializer_list<std::pair<const char*, double>> places, const char* kind) {
  Node child = parent.append_child(name);
  for (const auto& [attribute, value] : places)
    child.append_attribute(attribute) = fmt::format("{:.1f}", value).c_str();
  if (kind) child.append_attribute("class") = kind;
  return child;
}

void write_at(Node chart, double x, double y, const char* anchor, const std::string& text) {
  Node label = shape(chart, "text", {{"x", x}, {"y", y}});
  label.append_attribute("text-anchor") = anchor;
  label.text() = printable(text).c_str();
}

Node add_chart(Node parent, const char* box) {
  Node chart = parent.append_child("svg");
  chart.append_attribute("viewBox") = box;
  return chart;
}

void add_key(Node legend, const std::string& sign, const std::string& colour,
             const std::string& text) {
  if (!legend.attribute("class")) legend.append_attribute("class") = "legend";
  Node key = add(legend, "span");
  add(key, "b", sign).append_attribute("style") = ("color: " + colour).c_str();
  key.append_child(pugi::node_pcdata).set_value((' ' + printable(text)).c_str());
}

ShareChart::ShareChart(Node parent, const std::vector<std::string>& labels, double top)
    : chart_(add_chart(parent, "0 0 960 320")),
      column_width_(chart_width / static_cast<double>(std::max<std::size_t>(labels.size(), 1))),
      top_(top) {
  for (int quarter = 0; quarter <= 4; ++quarter) {
    const double share = top * quarter / 4;
    const double y = y_of(share);
    shape(chart_, "line",
          {{"x1", chart_left}, {"x2", chart_left + chart_width}, {"y1", y}, {"y2", y}}, "grid");
    write_at(chart_, chart_left - 8, y + 4, "end", fmt::format("{:.0f}%", 100 * share));
  }
  // As many labels as have room, at 7 units a letter.
  std::size_t longest = 0;
  for (const std::string& label : labels) longest = std::max(longest, label.size());
  const auto step =
      1 + static_cast<std::size_t>(static_cast<double>(7 * longest + 12) / column_width_);
  for (std::size_t column = 0; column < labels.size(); column += step)
    write_at(chart_, x_of(column), 314, "middle", labels[column]);
}

void ShareChart::draw_line(const std::vector<Point>& points, const std::string& colour) {
  Node line = add(chart_, "g");
  line.append_attribute("color") = colour.c_str();
  std::string corners;
  for (const auto& [column, wins, name, is_marked] : points) {
    const double x = x_of(column);
    const double y = y_of(wins.rate);
    shape(line, "line", {{"x1", x}, {"x2", x}, {"y1", y_of(wins.low)}, {"y2", y_of(wins.high)}},
          "interval");
    if (is_marked) shape(line, "circle", {{"cx", x}, {"cy", y}, {"r", 8}}, "ring");
    add(shape(line, "circle", {{"cx", x}, {"cy", y}, {"r", 4}}), "title",
        name + ": " + percent(wins.rate));
    corners += fmt::format("{:.1f},{:.1f} ", x, y);
  }
  line.append_child("polyline").append_attribute("points") = corners.c_str();
}

void ShareChart::draw_band(double low, double high) {
  shape(chart_, "rect",
        {{"x", chart_left},
         {"y", y_of(high)},
         {"width", chart_width},
         {"height", y_of(low) - y_of(high)}},
        "band");
}

void ShareChart::draw_bar(std::size_t column, double low, double high, const char* colour,
                          const std::string& name) {
  const double width = std::min(0.7 * column_width_, 60.0);
  Node bar = shape(chart_, "rect",
                   {{"x", x_of(column) - width / 2},
                    {"y", y_of(high)},
                    {"width", width},
                    {"height", y_of(low) - y_of(high)}});
  bar.append_attribute("color") = colour;
  add(bar, "title", name);
}

double ShareChart::x_of(std::size_t column) const {
  return chart_left + column_width_ * (static_cast<double>(column) + 0.5);
}

double ShareChart::y_of(double share) const {
  return 290 - 280 * share / top_;
}

}  // namespace gridstep::tools::html
