#include "level.hpp"

#include <algorithm>
#include <gridstep/errors.hpp>
#include <gridstep/grid.hpp>
#include <gridstep/world.hpp>
#include <string>
#include <utility>

namespace sokoban {
namespace {

using namespace gridstep;
using Text = std::string_view;

constexpr Text floors = " -_";
constexpr Text digits = "0123456789";
// Some programs write p and b for the player and a box, with capitals on a goal.
constexpr Text players = "@+pP";
constexpr Text boxes = "$*bB";
constexpr Text goals = ".*+PB";
constexpr Text row_letters = "#@+pP$*bB. -_0123456789|()";
// Any client may send a level, so a short text must not unfold into a lot of work.
constexpr std::size_t deepest_group = 16;
constexpr std::size_t most_letters = std::size_t{max_board_side} * (max_board_side + 1);

struct Line {
  int number = 0;
  Text text;
};

/// Consecutive lines that are rows of a board.
using Block = std::vector<Line>;

[[noreturn]] void refuse(const std::string& cause) {
  throw ConfigError("level: " + cause);
}

[[noreturn]] void refuse(const Line& line, const std::string& cause) {
  throw ConfigError("level, line " + std::to_string(line.number) + ": " + cause);
}

bool has(Text letters, char letter) {
  return letters.find(letter) != Text::npos;
}

bool made_of(Text text, Text letters) {
  return text.find_first_not_of(letters) == Text::npos;
}

Text without_trailing(Text text, Text letters) {
  return text.substr(0, text.find_last_not_of(letters) + 1);
}

// Whether the line is this lower-case key and nothing else, in any case.
bool is_key(Text line, Text key) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return std::ranges::equal(without_trailing(line, ":"), key, [](char written, char wanted) {
    return written == wanted || written - 'A' + 'a' == wanted;
  });
}

// Every line but those from `Comment:` to `Comment-End:`, which may show boards of their own.
std::vector<Line> lines_of(Text text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<Line> lines;
  std::size_t comment = Text::npos;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const Text line = without_trailing(text.substr(0, end), " \t");
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));

    // One that is never ended was a comment of a single line.
    if (is_key(line.substr(0, line.find(':')), "comment")) comment = lines.size();
    if (comment != Text::npos && (is_key(line, "comment-end") || is_key(line, "comment_end"))) {
      lines.resize(comment);
      comment = Text::npos;
    }
    lines.push_back({number, line});
  }
  return lines;
}

// A title may hold a wall or a number, as `Maze #1` and `#1` do, so every letter counts. A row with
// no wall can only be empty, or decoration.
bool is_row(Text line) {
  if (line.empty() || !made_of(line, row_letters) || has(digits, line.back())) return false;
  return has(line, '#') || made_of(line, " -_*0123456789|()");
}

// Undoes run-length coding: `3#2(-$)` is `###-$-$`.
std::string expand(const Line& line) {
  struct Group {
    std::size_t count = 1;
    std::string letters;
  };
  std::vector<Group> open(1);
  std::size_t written = 0;
  const auto append = [&](std::size_t count, Text letters) {
    written += count * letters.size();
    if (written > most_letters) refuse(line, "it is too long");
    for (; count > 0 && !letters.empty(); --count) open.back().letters += letters;
  };

  std::size_t count = 0;
  for (const char letter : line.text) {
    if (has(digits, letter)) {
      count = count * 10 + digits.find(letter);
      if (count == 0 || count > most_letters) refuse(line, "a count is 0 or too large");
      continue;
    }
    const std::size_t times = std::max<std::size_t>(std::exchange(count, 0), 1);
    if (letter == '(') {
      if (open.size() > deepest_group) refuse(line, "its groups nest too deeply");
      open.push_back({times, {}});
    } else if (letter == ')') {
      if (open.size() == 1) refuse(line, "a ')' has no '('");
      const Group group = std::move(open.back());
      open.pop_back();
      written -= group.letters.size();
      append(group.count, group.letters);
    } else {
      append(times, {&letter, 1});
    }
  }
  if (open.size() > 1) refuse(line, "a '(' has no ')'");
  return open.front().letters;
}

// Without the floor to the right of, above and below the level.
std::vector<std::string> rows_of(const Block& block) {
  std::vector<std::string> rows;
  for (const Line& line : block) {
    const std::string letters = expand(line);
    for (Text rest = letters; !rest.empty();) {
      const std::size_t end = std::min(rest.find('|'), rest.size());
      const Text row = without_trailing(rest.substr(0, end), floors);
      rest.remove_prefix(std::min(end + 1, rest.size()));
      rows.emplace_back(row);
      if (row.size() > max_board_side || rows.size() > max_board_side) {
        refuse(line, "a level has " + std::to_string(max_board_side) + " rows and columns at most");
      }
    }
  }
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  rows.erase(rows.begin(), std::ranges::find_if(rows, [](Text row) { return !row.empty(); }));
  return rows;
}

// Rows of walls alone are somebody's banner.
Block only_board(const std::vector<Line>& lines) {
  std::vector<Block> blocks(1);
  for (const Line& line : lines) {
    if (is_row(line.text)) {
      blocks.back().push_back(line);
    } else if (!blocks.back().empty()) {
      blocks.emplace_back();
    }
  }
  std::erase_if(blocks, [](const Block& block) {
    return std::ranges::all_of(
        block, [](const Line& line) { return line.text.find_first_of("@+pP$b") == Text::npos; });
  });
  if (blocks.empty()) refuse("there is no board with a player (@) in it");
  if (blocks.size() > 1) {
    refuse(blocks[1].front(),
           "a second board starts here; give one level, with no blank line in it");
  }
  return blocks.front();
}

void require_enclosed(const Level& level) {
  Grid<bool> closed(level.size);
  for (const Cell wall : level.walls) closed[wall] = true;
  for (std::vector<Cell> reached{level.player}; !reached.empty();) {
    const Cell cell = reached.back();
    reached.pop_back();
    if (closed[cell]) continue;
    closed[cell] = true;
    for (const Direction direction : directions) {
      const Cell next = cell + offset(direction);
      if (!closed.contains(next)) {
        throw ConfigError(name_cell("level", cell) + ": walls must enclose the player");
      }
      reached.push_back(next);
    }
  }
}

Level level_of(const std::vector<std::string>& rows) {
  Level level;
  int player_count = 0;
  for (const std::string& row : rows) {
    Cell cell{0, level.size.height++};
    for (const char letter : row) {
      if (letter == '#') level.walls.push_back(cell);
      if (has(boxes, letter)) level.boxes.push_back(cell);
      if (has(goals, letter)) level.goals.push_back(cell);
      if (has(players, letter)) {
        level.player = cell;
        ++player_count;
      }
      ++cell.x;
    }
    level.size.width = std::max(level.size.width, cell.x);
  }
  if (player_count != 1) refuse("it needs one player (@), and has " + std::to_string(player_count));
  if (level.boxes.empty() || level.boxes.size() != level.goals.size()) {
    refuse("it needs as many boxes as goals, one at least; boxes: " +
           std::to_string(level.boxes.size()) + ", goals: " + std::to_string(level.goals.size()));
  }
  require_enclosed(level);
  return level;
}

// A row with a typo passes for a title, and what is left of the level then fails for another
// reason.
void refuse_typo(const std::vector<Line>& lines) {
  for (const auto& [number, text] : lines) {
    const std::size_t first = text.find_first_not_of(" -_\t");
    const std::size_t odd = text.find_first_not_of(row_letters);
    if (odd == Text::npos || first == Text::npos || text[first] != '#') continue;
    if (std::ranges::count(text, '#') < 2) continue;
    const char letter = text[odd];
    std::string what = letter == '\t' ? "a tab" : "a character that is not ASCII";
    if (letter > ' ' && letter <= '~') what = {'\'', letter, '\''};
    throw ConfigError("level, line " + std::to_string(number) + ", column " +
                      std::to_string(odd + 1) + ": " + what + " is not one of \"#@+$*.-_ \"");
  }
}

}  // namespace

Level read_level(std::string_view text) {
  const std::vector<Line> lines = lines_of(text);
  try {
    return level_of(rows_of(only_board(lines)));
  } catch (const ConfigError&) {
    refuse_typo(lines);
    throw;
  }
}

}  // namespace sokoban
