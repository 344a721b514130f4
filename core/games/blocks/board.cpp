#include "blocks/board.hpp"

#include <algorithm>
#include <string>

namespace gridstep::blocks {
namespace {

constexpr std::string_view layout_letters = ".#IOTSZJLrgbypo";

bool among(const Blocks& cells, Cell cell) {
  return std::ranges::find(cells, cell) != cells.end();
}

Grid<char> read_layout(const Config& config) {
  Grid<char> layout = read_grid("layout", config.layout, layout_letters);
  const Size size = layout.size();
  if (size.height > 0 && size.width != config.width) {
    throw ConfigError("layout, row 1 has " + std::to_string(size.width) +
                      " columns, but width is " + std::to_string(config.width));
  }
  if (size.height > config.height) {
    throw ConfigError("layout has " + std::to_string(size.height) + " rows, but height is " +
                      std::to_string(config.height));
  }
  for (int number = 1; const std::string& row : config.layout) {
    if (row.find('.') == std::string::npos) {
      throw ConfigError("layout, row " + std::to_string(number) + " is full; it needs a '.'");
    }
    ++number;
  }
  return layout;
}

}  // namespace

std::vector<Letter> letters() {
  return {{'I', "I"},    {'O', "O"},      {'T', "T"},       {'S', "S"},      {'Z', "Z"},
          {'J', "J"},    {'L', "L"},      {'#', "garbage"}, {'r', "red"},    {'g', "green"},
          {'b', "blue"}, {'y', "yellow"}, {'p', "purple"},  {'o', "orange"}, {':', "ghost"}};
}

Board::Board(World& world, const Config& config)
    : well_({config.width, config.hidden_rows + config.height}, config.hidden_rows),
      number_(world.add_board(well_.size(), 2, config.hidden_rows)),
      has_ghost_(config.ghost),
      locked_(well_.size()) {
  lay_out(world, config);
}

void Board::show(World& world, const Pose& pose, const Pose& landing) {
  const Blocks cells = pose.blocks();
  if (!shape_) shape_ = create(world, name_of(pose.shape), cells, block_layer);
  for (std::size_t nth = 0; nth < cells.size(); ++nth) {
    if (shape_->cells[nth] != cells[nth]) world.move(shape_->ids[nth], cells[nth]);
  }
  shape_->cells = cells;
  if (!has_ghost_) return;

  // Ghosts are all alike, so only those on a wrong cell move: that halves their events.
  const Blocks wanted = landing.blocks();
  if (!ghost_) ghost_ = create(world, "ghost", wanted, ghost_layer);
  std::size_t spare = 0;
  for (const Cell cell : wanted) {
    if (among(ghost_->cells, cell)) continue;
    while (among(wanted, ghost_->cells.at(spare))) ++spare;
    world.move(ghost_->ids.at(spare), cell);
    ghost_->cells.at(spare) = cell;
  }
}

void Board::take_shape(World& world) {
  for (const PieceId id : shape_->ids) world.destroy(id);
  shape_.reset();
}

void Board::lock_shape() {
  for (std::size_t nth = 0; nth < shape_->cells.size(); ++nth) {
    well_.fill(shape_->cells[nth]);
    locked_[shape_->cells[nth]] = shape_->ids[nth];
  }
  shape_.reset();
}

void Board::hide_ghost(World& world) {
  if (!ghost_) return;
  for (const PieceId id : ghost_->ids) world.destroy(id);
  ghost_.reset();
}

void Board::destroy_full_rows(World& world, Tick ticks) const {
  for (const int y : well_.full_rows()) {
    for (int x = 0; x < well_.size().width; ++x) world.destroy(locked_[{x, y}], ticks);
  }
}

void Board::collapse(World& world) {
  const int top = well_.headroom();
  for (int y = well_.size().height - 1, gap = 0; y >= top; --y) {
    if (well_.full(y)) {
      ++gap;
    } else if (gap > 0) {
      move_row(world, y, y + gap);
    }
  }
  well_.remove_full_rows();
}

void Board::add_garbage(World& world, std::span<const int> holes) {
  const Size size = well_.size();
  const auto count = static_cast<int>(holes.size());
  if (count == 0) return;
  for (int y = well_.headroom(); y < size.height; ++y) move_row(world, y, y - count);
  well_.lift(count);

  for (int y = size.height - count; const int hole : holes) {
    for (int x = 0; x < size.width; ++x) {
      if (x != hole) add_block(world, "garbage", {x, y});
    }
    ++y;
  }
}

void Board::check(const World& world, const std::optional<Pose>& falling) const {
  if (falling && (!well_.fits(*falling) || !well_.full_rows().empty())) {
    throw RulesFault("a shape falls through a block, or while a row is full");
  }
  constexpr Blocks nowhere{{{-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}}};
  const Blocks shape = falling ? falling->blocks() : nowhere;
  const Blocks ghost = falling && has_ghost_ ? well_.landing(*falling).blocks() : nowhere;

  for (const Cell cell : locked_.cells()) {
    const std::optional<Piece> block = world.at(place(cell));
    bool right = !block;
    if (among(shape, cell)) {
      right = block && block->name == name_of(falling->shape);
    } else if (well_.solid(cell)) {
      right = block ? block->id == locked_[cell] : well_.full(cell.y);
    }
    if (!right) throw RulesFault("a wrong block or none is on " + to_string(cell));
    if (world.at(place(cell, ghost_layer)).has_value() != among(ghost, cell)) {
      throw RulesFault("the ghost is not the landing place, on " + to_string(cell));
    }
  }
}

Board::Shown Board::create(World& world, Name name, const Blocks& cells, int layer) const {
  Shown shown{.cells = cells};
  for (std::size_t nth = 0; nth < cells.size(); ++nth) {
    shown.ids[nth] = world.create(name, place(cells[nth], layer));
  }
  return shown;
}

void Board::add_block(World& world, Name name, Cell cell) {
  well_.fill(cell);
  locked_[cell] = world.create(name, place(cell));
}

void Board::lay_out(World& world, const Config& config) {
  const Grid<char> layout = read_layout(config);
  const std::vector<Letter> pieces = letters();
  const Cell corner{0, well_.size().height - layout.size().height};
  for (const Cell cell : layout.cells()) {
    const auto listed = std::ranges::find(pieces, layout[cell], &Letter::letter);
    if (listed != pieces.end()) add_block(world, listed->piece, corner + cell);
  }
}

void Board::move_row(World& world, int from, int to) {
  for (int x = 0; x < well_.size().width; ++x) {
    if (!well_.solid({x, from})) continue;
    const PieceId id = locked_[{x, from}];
    world.move(id, {x, to});
    locked_[{x, to}] = id;
  }
}

}  // namespace gridstep::blocks
