#include "core/playtest/random_fields.hpp"

#include <algorithm>
#include <utility>

#include "core/playtest/field_values.hpp"

namespace gridstep {
namespace {

using Rows = std::vector<std::string>;

// Changes each field with a chance of `percent`. Text has no known shape, so it is left alone.
class Scrambler final : public Fields {
 public:
  /// Cells and ids are picked around what `now` shows.
  Scrambler(Random& random, int percent, const Snapshot& now)
      : random_(random), percent_(percent), now_(now) {}

  void integer(Text /*name*/, int& value, Range range, Text /*help*/) override {
    const std::int64_t wanted = changes() ? other_than(value, range) : value;
    value = static_cast<int>(std::clamp<std::int64_t>(wanted, range.min, range.max));
  }
  void flag(Text /*name*/, bool& value, Text /*help*/) override { value = value != changes(); }
  void text(Text /*name*/, std::string& /*value*/, Text /*help*/) override {}
  void rows(Text /*name*/, Rows& /*value*/, Text /*help*/) override {}

  void cell(Text /*name*/, Cell& value, Text /*help*/) override {
    if (!changes()) return;
    const Size size = now_.boards.empty() ? Size{1, 1} : random_.pick(now_.boards).size;
    value.x = coordinate(value.x, size.width);
    value.y = coordinate(value.y, size.height);
  }

  void ids(Text /*name*/, std::vector<PieceId>& value, int count, Text /*help*/) override {
    if (!changes()) return;
    value.resize(static_cast<std::size_t>(count));
    for (PieceId& id : value) {
      const bool standing = !now_.pieces.empty() && random_.below(4) > 0;
      id = standing ? random_.pick(now_.pieces).piece.id : PieceId{random_.below(1000)};
    }
  }

 protected:
  void option(Text /*name*/, int& index, Options options, Text /*help*/) override {
    if (changes()) index = random_.below(static_cast<int>(options.size()));
  }

 private:
  bool changes() { return random_.below(100) < percent_; }

  std::int64_t between(std::int64_t min, std::int64_t max) {
    return min + random_.word() % (max - min + 1);
  }

  // Bugs gather at the limits, and small values bring more play to a tick.
  std::int64_t other_than(std::int64_t usual, Range range) {
    switch (random_.below(10)) {
      case 0: return range.max;
      case 1: return between(range.min, range.max);
      case 2:
      case 3: return range.min;
      case 4:
      case 5: return range.min + between(1, 3);
      default: return usual + between(-std::abs(usual) - 1, std::abs(usual) + 1);
    }
  }

  int coordinate(int usual, int length) {
    constexpr int far_outside = 1'000'000;
    switch (random_.below(8)) {
      case 0: return random_.pick(std::array{-far_outside, far_outside});
      case 1:
      case 2: return random_.pick(std::array{-1, 0, length - 1, length});
      case 3:
      case 4: return random_.below(length);
      default: return std::clamp(usual + random_.between(-1, 1), -far_outside, far_outside);
    }
  }

  Random& random_;
  int percent_;
  const Snapshot& now_;
};

// None if the game refuses the header. Any other exception is for the examiner to report.
std::optional<Snapshot> first_snapshot(const Header& header) {
  try {
    return Simulation(header).snapshot();
  } catch (const ConfigError&) {
    return std::nullopt;
  } catch (const std::exception&) {
    return Snapshot{};
  }
}

// A board that the game made itself is nearly one that it accepts.
Rows scrambled_rows(const Snapshot& start, const About& about, Random& random) {
  Rows rows = board_rows(start, about);
  if (random.below(2) == 0)
    rows.erase(rows.begin(), rows.begin() + random.below(start.boards[0].size.height));

  // A few letters that come up often make for stranger boards than all of them evenly.
  std::string letters;
  for (int count = random.between(1, 5); count > 0; --count) {
    const bool blank = about.letters.empty() || random.below(5) == 0;
    letters += blank ? about.blank : random.pick(about.letters).letter;
  }
  const int percent = random.pick(std::array{2, 10, 40, 90});
  for (std::string& row : rows) {
    for (char& letter : row) {
      if (random.below(100) < percent) letter = random.pick(letters);
    }
  }
  return rows;
}

// Where a game has several such fields, most are overlays, with a few letters on a blank board.
Rows sprinkled_rows(const Snapshot& start, const About& about, Random& random) {
  const Size size = start.boards[0].size;
  Rows rows(static_cast<std::size_t>(size.height),
            std::string(static_cast<std::size_t>(size.width), about.blank));
  const char letter = about.letters.empty() ? about.blank : random.pick(about.letters).letter;
  const std::vector<std::string> board = board_rows(start, about);
  // Each letter of the board is covered or not, so what suits none of its cells can be left out.
  std::string covered;
  for (int count = random.between(1, 4); count > 0; --count)
    covered += random.pick(random.pick(board));
  const int percent = random.pick(std::array{20, 60, 100});
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) {
      if (covered.find(board[y][x]) != std::string::npos && random.below(100) < percent)
        rows[y][x] = letter;
    }
  }
  return rows;
}

std::vector<std::string> row_fields(const Header& header) {
  std::vector<std::string> names;
  for (const auto& [name, value] : values_of(header.game->describe_config, header.config)) {
    if (std::holds_alternative<Rows>(value)) names.push_back(name);
  }
  return names;
}

// The first of some tries that the game accepts, or else the header's own config.
template <class Make>
std::any first_accepted(const Header& header, Make make) {
  constexpr int tries = 12;
  Header candidate = header;
  for (int tried = 0; tried < tries; ++tried) {
    candidate.config = make();
    if (first_snapshot(candidate)) return candidate.config;
  }
  return header.config;
}

}  // namespace

bool refuses(const Header& header) {
  return !first_snapshot(header);
}

std::any scrambled_config(const Header& header, Random& random) {
  Header scrambled = header;
  if (!scrambled.config.has_value()) scrambled.config = header.game->default_config;

  const Snapshot usual = first_snapshot(scrambled).value_or(Snapshot{});
  const int percent = random.pick(std::array{0, 15, 30, 70});
  scrambled.config = first_accepted(scrambled, [&] {
    std::any config = scrambled.config;
    Scrambler scrambler(random, percent, usual);
    header.game->describe_config(config, scrambler);
    return config;
  });

  const std::vector<std::string> fields = row_fields(scrambled);
  const bool has_overlays = fields.size() > 1;
  if (random.below(3) > (has_overlays ? 1 : 0)) return scrambled.config;

  // Each field is first tried as the board, and then each as an overlay on what came of that.
  for (const auto make : {scrambled_rows, sprinkled_rows}) {
    for (const std::string& field : fields) {
      const std::optional<Snapshot> start = first_snapshot(scrambled);
      if (!start || start->boards.empty()) return scrambled.config;
      scrambled.config = first_accepted(scrambled, [&] {
        return with_values(header.game->describe_config, scrambled.config,
                           {{field, make(*start, header.game->about, random)}});
      });
    }
    if (!has_overlays) break;
  }
  return scrambled.config;
}

std::any scrambled_action(const GameType& game, std::any action, const Snapshot& now,
                          Random& random) {
  Scrambler scrambler(random, 60, now);
  game.describe_action(action, scrambler);
  // If the kind has changed, the members that only the old kind lists must not travel along.
  return with_values(game.describe_action, game.default_action,
                     values_of(game.describe_action, std::move(action)));
}

}  // namespace gridstep
