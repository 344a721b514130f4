#include "proto/recording/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <vector>

#include "proto/json/json.hpp"

namespace gridstep::proto {
namespace {

using Keys = std::span<const std::string_view>;
using Rows = std::vector<std::string>;

constexpr auto frame_keys =
    std::to_array<std::string_view>({"events", "inputs", "stats", "sight", "busy", "hash"});
constexpr auto event_keys =
    std::to_array<std::string_view>({"kind", "id", "ids", "piece", "name", "value", "at", "from",
                                     "to", "ticks", "props", "board", "layer", "seats"});
constexpr auto input_keys =
    std::to_array<std::string_view>({"seat", "seq", "status", "reason", "repeat"});
constexpr auto result_keys =
    std::to_array<std::string_view>({"reason", "winners", "stats", "concealed"});

Json keep(const Json& object, Keys keys) {
  if (!object.is_object()) return object;
  Json kept = Json::object();
  for (const std::string_view key : keys) {
    if (object.contains(key)) kept[key] = object[key];
  }
  return kept;
}

Json comparable_frame(std::string_view text) {
  Json frame = keep(parse_json(text), frame_keys);
  for (const auto& [list, keys] : {std::pair("events", Keys(event_keys)), {"inputs", input_keys}}) {
    if (!frame[list].is_array()) continue;
    for (Json& item : frame[list]) item = keep(item, keys);
  }
  return frame;
}

// `move id=5 from=[4,1] to=[4,4] ticks=6`
std::string row_of(const Json& item, Keys keys) {
  if (!item.is_object()) return item.dump();
  Rows parts;
  for (const std::string_view key : keys) {
    if (!item.contains(key)) continue;
    std::string value = item[key].dump();
    if (item[key].is_string()) value = value.substr(1, value.size() - 2);
    parts.push_back(key == "kind" ? value : fmt::format("{}={}", key, value));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

Rows rows_of(const Json& line, std::string_view key) {
  if (!line.contains(key)) return {};
  const Json& part = line[key];
  if (!part.is_array()) return {fmt::format("{} {}", key, part.dump())};
  Rows rows;
  for (const Json& item : part) {
    if (key == "sight") {
      rows.push_back("sight " + item.dump());
    } else {
      rows.push_back(key == "events" ? row_of(item, event_keys)
                                     : "input " + row_of(item, input_keys));
    }
  }
  return rows;
}

using RowPairs = std::vector<std::pair<std::string, std::string>>;

RowPairs pair_rows(const Difference& difference) {
  const auto parse = [](const std::string& text) {
    return text.empty() ? Json() : parse_json(text);
  };
  const Json recorded = parse(difference.recorded);
  const Json actual = parse(difference.actual);
  RowPairs pairs;
  for (const char* key : {"tick", "events", "inputs", "stats", "sight", "busy", "result", "hash"}) {
    Rows left = rows_of(recorded, key);
    Rows right = rows_of(actual, key);
    const std::size_t count = std::max(left.size(), right.size());
    left.resize(count);
    right.resize(count);
    for (std::size_t i = 0; i < count; ++i) pairs.emplace_back(left[i], right[i]);
  }
  return pairs;
}

std::string side_by_side(const Difference& difference) {
  constexpr std::ptrdiff_t rows_before = 5;
  constexpr std::ptrdiff_t most_rows = 30;
  const RowPairs pairs = pair_rows(difference);
  const auto differs = [](const auto& pair) { return pair.first != pair.second; };
  const std::ptrdiff_t first_differing = std::ranges::find_if(pairs, differs) - pairs.begin();
  const std::ptrdiff_t from =
      std::clamp(first_differing - rows_before, std::ptrdiff_t{0},
                 std::max(std::ssize(pairs) - most_rows, std::ptrdiff_t{0}));
  const std::ptrdiff_t to = std::min(from + most_rows, std::ssize(pairs));
  const std::span shown(pairs.begin() + from, pairs.begin() + to);

  std::size_t width = std::string_view("recorded").size();
  for (const auto& [recorded, actual] : shown) width = std::max(width, recorded.size());
  std::string text = fmt::format("    {:{}} | actual\n", "recorded", width);
  if (from > 0) text += fmt::format("    ({} rows that agree)\n", from);
  for (const auto& pair : shown) {
    text +=
        fmt::format("  {} {:{}} | {}\n", differs(pair) ? '*' : ' ', pair.first, width, pair.second);
  }
  if (to < std::ssize(pairs)) text += fmt::format("    ({} more rows)\n", std::ssize(pairs) - to);
  return text;
}

std::string indented(std::string_view lines) {
  std::string text;
  for (const char letter : lines) {
    if (text.empty() || text.back() == '\n') text += "    ";
    text += letter;
  }
  return text;
}

}  // namespace

bool same_frame(std::string_view recorded, std::string_view actual) {
  return comparable_frame(recorded) == comparable_frame(actual);
}

bool same_result(const std::optional<std::string>& recorded,
                 const std::optional<std::string>& actual) {
  if (!recorded || !actual) return recorded == actual;
  return keep(parse_json(*recorded), result_keys) == keep(parse_json(*actual), result_keys);
}

std::string explain(const Difference& difference) {
  std::string text;
  if (!difference.fault.empty()) {
    text += fmt::format("  the rules faulted: {}\n", proto::quoted(difference.fault));
  }
  text += fmt::format("  last input: {}\n", difference.input.empty() ? "none" : difference.input);
  return text + side_by_side(difference) + "  actual board:\n" + indented(difference.board);
}

}  // namespace gridstep::proto
