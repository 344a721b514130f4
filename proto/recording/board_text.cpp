#include "proto/recording/board_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "proto/json/json.hpp"

namespace gridstep::proto {
namespace {

std::string text_of(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value.variant())) return proto::quoted(*text);
  return std::visit([](const auto& plain) { return fmt::to_string(plain); }, value.variant());
}

}  // namespace

std::string board_text(const Snapshot& snapshot, const About& about) {
  constexpr std::size_t gap = 3;
  std::vector<std::string> lines;
  std::size_t column = 0;
  for (int board = 0; board < std::ssize(snapshot.boards); ++board) {
    const std::vector<std::string> rows = board_rows(snapshot, about, board);
    lines.resize(std::max(lines.size(), rows.size()));
    for (std::size_t y = 0; y < rows.size(); ++y) {
      lines[y].resize(column, ' ');
      lines[y] += rows[y];
    }
    column += rows.front().size() + gap;
  }

  std::string& summary =
      lines.emplace_back(fmt::format("tick {}, busy {}", snapshot.tick, snapshot.busy));
  for (const auto& [name, value] : snapshot.stats) {
    summary += fmt::format(", {} {}", name.view(), text_of(value));
  }
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

}  // namespace gridstep::proto
