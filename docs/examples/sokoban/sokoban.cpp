#include "sokoban.hpp"

#include <algorithm>

#include "level.hpp"

namespace sokoban {
namespace {

using namespace gridstep;

struct Settings {
  std::string level = "#######\n#     #\n# $#. #\n#@$ . #\n#     #\n#######";

  void describe(Fields& fields) { fields.text("level", level, "One level, as XSB text"); }
};

struct Move {
  Direction dir = Direction::left;

  void describe(Fields& fields) {
    fields.kind("move");
    fields.direction("dir", dir, "Where to walk or push");
  }
};

// Walls, boxes and the player share layer 0, so no two of them can stand on one cell.
constexpr int goal_layer = 1;
constexpr Tick step_ticks = 6;

Values props_on(const World& world, Cell cell) {
  return {{"on_goal", world.holds({cell, goal_layer}, "goal")}};
}

void step(World& world, PieceId piece, Cell to) {
  world.move(piece, to, step_ticks);
  world.update(piece, props_on(world, to));
}

bool solved(const World& world) {
  return std::ranges::all_of(
      world.pieces("goal"), [&](const Piece& goal) { return world.holds(goal.place.cell, "box"); });
}

class Sokoban final : public Game<Settings, Move> {
 public:
  explicit Sokoban(const Settings& settings) : level_(read_level(settings.level)) {}

  void set_up(World& world) override {
    world.add_board(level_.size, 2);
    for (const Cell cell : level_.walls) world.create("wall", cell);
    for (const Cell cell : level_.goals) world.create("goal", {cell, goal_layer});
    for (const Cell cell : level_.boxes) world.create("box", cell, 0, props_on(world, cell));
    player_ = world.create("player", level_.player, 0, props_on(world, level_.player));
    world.set_stat("moves", 0);
    world.set_stat("pushes", 0);
  }

  // Walls enclose the player, so neither cell can be off the board.
  Verdict judge(const World& world, Seat /*seat*/, const Move& move) const override {
    const Cell to = ahead(world, move);
    return Verdict::play_if(world.vacant(world.holds(to, "box") ? to + offset(move.dir) : to));
  }

  Script play(World& world, Seat seat, Move move) override {
    const Cell to = ahead(world, move);
    const std::optional<Piece> box = world.at(to);
    if (box) {
      step(world, box->id, to + offset(move.dir));
      world.add_stat("pushes", 1);
    }
    step(world, player_, to);
    world.add_stat("moves", 1);
    co_await world.settled();
    if (box && solved(world)) world.end("solved", {seat});
  }

  std::vector<Move> legal_actions(const World& world, Seat seat) const override {
    return legal_among(world, seat, directions);
  }

 private:
  Cell ahead(const World& world, Move move) const {
    return world.piece(player_).place.cell + offset(move.dir);
  }

  Level level_;
  PieceId player_{};
};

}  // namespace

GameType game() {
  using enum Look::Shape;
  return define_game<Sokoban>({
      .name = "sokoban",
      .title = "Sokoban",
      .summary = "Push every box onto a goal.",
      .letters = {{'#', "wall"},
                  {'+', "player", "on_goal"},
                  {'@', "player"},
                  {'*', "box", "on_goal"},
                  {'$', "box"},
                  {'.', "goal"}},
      .blank = ' ',
      .look = {.skins = {{.piece = "wall", .colour = 0x646c8a, .shape = fill},
                         {.piece = "goal", .colour = 0xffd23f, .shape = outline, .depth = -1},
                         {.piece = "player", .colour = 0x3d9bff, .shape = circle},
                         {.piece = "box", .colour = 0xb87a42, .shape = square, .mark = cross},
                         {.piece = "box",
                          .when = {{"on_goal", true}},
                          .colour = 0x3ecf72,
                          .mark = star}},
               .follow = "player"},
  });
}

}  // namespace sokoban
