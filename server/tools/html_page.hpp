#pragma once

#include <initializer_list>
#include <pugixml.hpp>
#include <string>
#include <utility>
#include <vector>

#include "server/tools/curve.hpp"

// What the HTML reports are drawn with. They are built as trees, so whatever is text stays text.
namespace gridstep::tools::html {

using Node = pugi::xml_node;

/// A page that needs no other file.
class Page {
 public:
  explicit Page(const std::string& title);

  Node body() const { return body_; }
  std::string text() const;

 private:
  pugi::xml_document document_;
  Node body_;
};

Node add(Node parent, const char* name, const std::string& text = "");
Node add_row(Node table, const char* cell, const std::vector<std::string>& texts);
/// `kind` is its class.
Node shape(Node parent, const char* name,
           std::initializer_list<std::pair<const char*, double>> places,
           const char* kind = nullptr);
void write_at(Node chart, double x, double y, const char* anchor, const std::string& text);
Node add_chart(Node parent, const char* box);
/// An entry of a legend: a sign in its colour, and what that stands for.
void add_key(Node legend, const std::string& sign, const std::string& colour,
             const std::string& text);

inline constexpr const char* blue = "#1f6fd6";
inline constexpr const char* orange = "#c96a00";
inline constexpr const char* red = "#d1242f";

/// A chart with a column for each label, and shares from 0 to `top` upward.
class ShareChart {
 public:
  struct Point {
    std::size_t column = 0;
    WinRate wins;
    std::string name;
    bool is_marked = false;
  };

  ShareChart(Node parent, const std::vector<std::string>& labels, double top = 1);

  /// With each point's interval, and a ring round those that are marked.
  void draw_line(const std::vector<Point>& points, const std::string& colour);
  void draw_band(double low, double high);
  void draw_bar(std::size_t column, double low, double high, const char* colour,
                const std::string& name);

 private:
  double x_of(std::size_t column) const;
  double y_of(double share) const;

  Node chart_;
  double column_width_;
  double top_;
};

}  // namespace gridstep::tools::html
