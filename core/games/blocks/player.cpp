#include "blocks/player.hpp"

#include <algorithm>
#include <utility>

namespace gridstep::blocks {
namespace {

constexpr int lines_per_level = 10;
constexpr std::int64_t soft_drop_points = 1;
constexpr std::int64_t hard_drop_points = 2;

}  // namespace

Player::Player(World& world, Seat seat, const Config& config, Random random)
    : seat_(seat),
      config_(&config),
      board_(world, config),
      bag_(config.queue, random.fork()),
      garbage_(config.width, config.hole_change, random.fork()) {
  world.set_board(seat, board_.number());
  world.set_stat(seat, "score", 0);
  world.set_stat(seat, "lines", 0);
  world.set_stat(seat, "level", level());
  world.set_stat(seat, "hold", "");
  if (world.seats() == 1) return;
  world.set_stat(seat, "incoming", 0);
  world.set_stat(seat, "sent", 0);
}

Script Player::run(World& world, Player* opponent) {
  while (standing_ == Standing::playing && !world.ended()) {
    spawn(world, deal(world));
    while (falling_ && !falling_->locks(world.now())) {
      const Tick sleep = falling_->deadline() - world.now();
      co_await world.wait(pressed_, sleep);
      if (!falling_ || world.ended()) co_return;
      falling_->fall(world.now());
      show(world);
    }
    if (!falling_) co_return;

    if (lock(world, opponent)) {
      board_.hide_ghost(world);
      board_.destroy_full_rows(world, config_->ticks.clear);
      co_await world.settled();
      if (world.ended()) co_return;
      board_.collapse(world);
      if (config_->goal > 0 && lines_ >= config_->goal) standing_ = Standing::reached_goal;
    }
    if (standing_ == Standing::playing && config_->ticks.spawn > 0) {
      board_.hide_ghost(world);
      co_await world.wait(config_->ticks.spawn);
    }
  }
}

std::optional<Shape> Player::spare() const {
  if (!config_->hold || hold_used_) return std::nullopt;
  return held_.value_or(bag_.next());
}

bool Player::allows(Key key) const {
  if (!falling_) return false;
  return key == Key::hold ? spare().has_value() : well().step(falling_->pose(), key).has_value();
}

// The script wakes before the next input is judged, and shows or locks the shape.
void Player::press(World& world, Key key) {
  last_press_ = world.now();
  pressed_.raise();
  if (key == Key::hold) {
    hold(world);
    return;
  }

  if (key == Key::soft_drop) world.add_stat(seat_, "score", soft_drop_points);
  if (key == Key::hard_drop) {
    const int rows = falling_->landing().box.y - falling_->pose().box.y;
    world.add_stat(seat_, "score", hard_drop_points * rows);
  }
  // No row is due, since the script has had its turn in this tick: this only counts the time.
  falling_->fall(world.now());
  falling_->press(key, world.now());
}

void Player::check(const World& world) const {
  board_.check(world, falling_ ? std::optional(falling_->pose()) : std::nullopt);
  if (falling_ && !world.ended() && falling_->deadline() <= world.now()) {
    throw RulesFault("a shape is overdue to fall or lock");
  }
  if (falling_ && world.busy(board_.number()) > 0) {
    throw RulesFault("a shape falls while its input is held");
  }
}

int Player::level() const {
  return config_->level + lines_ / lines_per_level;
}

void Player::spawn(World& world, Shape shape) {
  const std::optional<Pose> entry = well().entry(shape);
  if (!entry) {
    top_out(world);
    return;
  }
  falling_.emplace(well(), *config_, level(), *entry, world.now());
  show(world);
}

Shape Player::deal(World& world) {
  const Shape shape = bag_.take();
  world.set_stat(seat_, "next", bag_.preview(config_->preview));
  return shape;
}

void Player::hold(World& world) {
  const std::optional<Shape> released = std::exchange(held_, falling_->pose().shape);
  hold_used_ = true;
  world.set_stat(seat_, "hold", name_of(*held_));
  board_.take_shape(world);
  spawn(world, released ? *released : deal(world));
}

void Player::show(World& world) {
  board_.show(world, falling_->pose(), falling_->landing());
}

bool Player::lock(World& world, Player* opponent) {
  const Pose pose = falling_->pose();
  const Spin spin = falling_->spin();
  falling_.reset();
  hold_used_ = false;
  board_.lock_shape();
  const Cell middle = pose.blocks()[2];
  cue(world, "lock", {}, middle);

  if (well().hidden(pose)) {
    top_out(world);
    return false;
  }

  const auto lines = static_cast<int>(well().full_rows().size());
  const Clear clear{lines, spin, well().only_full_rows()};
  const Award award = scoring_.award(clear);
  reward(world, clear, award, middle);
  if (opponent && award.attack > 0) attack(world, *opponent, award.attack);
  if (lines == 0) take_garbage(world);
  return lines > 0;
}

void Player::reward(World& world, const Clear& clear, const Award& award, Cell at) {
  if (award.points == 0) return;
  if (clear.lines > 0) cue(world, "clear", clear.lines, at);
  if (clear.spin == Spin::full) cue(world, "t_spin", clear.lines, at);
  if (clear.spin == Spin::mini) cue(world, "t_spin_mini", clear.lines, at);
  if (award.back_to_back) cue(world, "back_to_back", {}, at);
  if (award.combo > 0) cue(world, "combo", award.combo, at);
  if (clear.perfect) cue(world, "perfect_clear", {}, at);

  const int level_before = level();
  lines_ += clear.lines;
  world.add_stat(seat_, "score", award.points * level_before);
  world.set_stat(seat_, "lines", lines_);
  world.set_stat(seat_, "level", level());
  if (level() > level_before) cue(world, "level_up", level());
}

void Player::attack(World& world, Player& opponent, int rows) {
  const int sent = garbage_.cancel(rows, world.now());
  world.set_stat(seat_, "incoming", garbage_.waiting());
  if (sent == 0) return;
  opponent.garbage_.add(sent, world.now());
  world.set_stat(opponent.seat_, "incoming", opponent.garbage_.waiting());
  world.add_stat(seat_, "sent", sent);
  cue(world, "attack", sent);
}

void Player::take_garbage(World& world) {
  const std::vector<int> holes = garbage_.take(world.now());
  if (holes.empty()) return;
  world.set_stat(seat_, "incoming", garbage_.waiting());
  cue(world, "garbage", std::ssize(holes));
  const std::size_t fitting = std::min(holes.size(), static_cast<std::size_t>(well().headroom()));
  board_.add_garbage(world, std::span(holes).first(fitting));
  if (fitting < holes.size()) top_out(world);
}

void Player::top_out(World& world) {
  standing_ = Standing::topped_out;
  falling_.reset();
  board_.hide_ghost(world);
  cue(world, "top_out");
}

void Player::cue(World& world, Name name, std::optional<std::int64_t> value,
                 std::optional<Cell> at) const {
  world.cue({name, value, at, board_.number()});
}

}  // namespace gridstep::blocks
