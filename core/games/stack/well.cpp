#include "stack/well.hpp"

#include <algorithm>
#include <utility>

#include "stack/tables.hpp"

namespace gridstep::stack {

Well::Well(World& world, Seat seat, const Config& config, Dealer dealer)
    : seat_(seat),
      config_(&config),
      dealer_(std::move(dealer)),
      field_(world, seat, dealer_.first_board(), config.ticks),
      survey_(field_.survey()),
      grace_(config.grace_ticks) {
  for (const char* count : {"score", "cleared", "rows", "best_chain"})
    world.set_stat(seat, count, 0);
  world.set_stat(seat, "next_row", dealer_.next_row_letters());
}

void Well::swap(World& world, Cell left) {
  field_.swap(world, left);
  survey_ = field_.survey();
  last_swap_ = world.now();
}

void Well::advance(World& world) {
  const Tick now = world.now();
  if (now < due_) return;
  field_.end_clears_and_swaps(world, dealer_);
  if (incoming_.due(field_, survey_) <= now) incoming_.admit_row(world, field_);
  field_.apply_gravity(world);
  resolve(world);
  if (may_shift(world)) {
    shift(world);
    resolve(world);
  }
}

void Well::resolve(World& world) {
  if (const std::optional<Clear> clear = field_.clear_runs(world)) reward(world, *clear);
  field_.unchain_landed();
  field_.forget_calm_rows();
  survey_ = field_.survey();
  if (chain_ > 0 && !survey_.chained) end_chain();
}

void Well::reward(World& world, const Clear& clear) {
  int points = clear.blocks * points_per_block;
  int stop = clear.blocks * config_->stop_ticks_per_block;
  if (clear.blocks >= smallest_combo) {
    points += combo_points(clear.blocks);
    stop += config_->stop_ticks_per_combo;
    for (const Size slab : combo_garbage(clear.blocks, config_->width)) attack_.push_back(slab);
    world.cue({"combo", clear.blocks, clear.at, seat_});
  }
  if (clear.link) {
    chain_ = std::max(chain_, 1) + 1;
    points += chain_points(chain_);
    stop += config_->stop_ticks_per_chain;
    if (chain_ > world.stat(seat_, "best_chain").integer())
      world.set_stat(seat_, "best_chain", chain_);
    world.cue({"chain", chain_, clear.at, seat_});
  }
  world.cue({"stop", stop, clear.at, seat_});
  world.add_stat(seat_, "score", points);
  world.add_stat(seat_, "cleared", clear.blocks);
  stop_until_ = std::max(stop_until_, world.now()) + stop;
  raising_ = false;
}

void Well::end_chain() {
  attack_.insert(attack_.begin(), chain_garbage(std::exchange(chain_, 0), config_->width));
}

// What a chain's combos earn is kept back until it ends, and goes behind the chain's own slab.
std::vector<Size> Well::take_attack() {
  if (chain_ > 0) return {};
  return std::exchange(attack_, {});
}

void Well::receive(World& world, const std::vector<Size>& slabs) {
  for (const Size slab : slabs) {
    incoming_.add(slab, world.now() + config_->ticks.garbage_delay);
    world.cue({.name = "garbage", .value = slab.width * slab.height, .board = seat_});
  }
}

// A held swap names its cells by position, so the board must not move under it.
bool Well::may_shift(const World& world) const {
  return rise_.at(world.now()) == whole_row && !halted(world.now()) && !touches_top() &&
         survey_.deadline == never && world.busy(seat_) == 0 && world.held_inputs(seat_) == 0;
}

void Well::shift(World& world) {
  field_.shift(world, dealer_.next_row());
  dealer_.deal_row();
  rise_ = {.tick = world.now()};
  world.cue({.name = "shift", .board = seat_});
  world.set_stat(seat_, "next_row", dealer_.next_row_letters());
  world.add_stat(seat_, "rows", 1);
  if (std::exchange(raising_, false)) world.add_stat(seat_, "score", points_per_raise);
}

int Well::speed(Tick now) const {
  if (config_->speed == 0 || config_->speed_up_ticks == 0) return config_->speed;
  return static_cast<int>(
      std::min<Tick>(config_->speed + now / config_->speed_up_ticks, top_speed));
}

Tick Well::next_speed_up(Tick now) const {
  const Tick period = config_->speed_up_ticks;
  return speed(now + period) == speed(now) ? never : (now / period + 1) * period;
}

void Well::set_course(Tick now) {
  if (touches_top()) raising_ = false;
  if (raising_ && !survey_.resolving()) stop_until_ = std::min(stop_until_, now);

  if (halted(now) || touches_top()) {
    rise_.set_rate(now, 0);
  } else {
    rise_.set_rate(now, raising_ ? raise_rate : rise_rate(speed(now)));
  }

  if (!touches_top()) {
    grace_.refill();
  } else if (halted(now)) {
    grace_.pause(now);
  } else {
    grace_.run(now);
  }
}

Tick Well::plan(World& world) {
  const Tick now = world.now();
  set_course(now);
  publish(world);
  // A layout's runs and loose blocks wait for tick 1, since the set-up's events are never sent.
  if (now == 0) return due_ = 1;
  // What is overdue, such as a shift behind a held input, is tried again in each tick.
  const Tick next = std::min({survey_.deadline, rise_.complete(), grace_.deadline(),
                              stop_until_ > now ? stop_until_ : never, next_speed_up(now),
                              incoming_.due(field_, survey_)});
  return due_ = std::max(next, now + 1);
}

void Well::publish(World& world) {
  const Gauges gauges{.rise = rise_.offset,
                      .rise_tick = rise_.tick,
                      .rise_rate = rise_.rate,
                      .stop_until = stop_until_,
                      .grace_until = grace_.deadline() == never ? 0 : grace_.deadline(),
                      .speed = speed(world.now()),
                      .chain = chain_,
                      .garbage = incoming_.cells(),
                      .danger = survey_.top < config_->height / 4};
  const auto show = [&](const char* name, auto gauge) {
    if (!published_ || (*published_).*gauge != gauges.*gauge)
      world.set_stat(seat_, name, gauges.*gauge);
  };
  if (published_ == gauges) return;
  show("rise", &Gauges::rise);
  show("rise_tick", &Gauges::rise_tick);
  show("rise_rate", &Gauges::rise_rate);
  show("stop_until", &Gauges::stop_until);
  show("grace_until", &Gauges::grace_until);
  show("speed", &Gauges::speed);
  show("chain", &Gauges::chain);
  show("danger", &Gauges::danger);
  if (world.seats() > 1) show("garbage", &Gauges::garbage);
  published_ = gauges;
}

void Well::check(const World& world) const {
  field_.check(world);
  const Survey survey = field_.survey();
  if (rise_.rate != 0 && (survey.clearing || stop_until_ > world.now() || survey.top == 0)) {
    throw RulesFault("the stack rises while it should be halted");
  }
  if (chain_ > 0 && !survey.chained) throw RulesFault("a chain outlives its blocks");
  if (survey.chained && survey.deadline == never) throw RulesFault("a chain never ends");
  if (topped_out(world.now()) && !world.ended()) throw RulesFault("play goes on after a top-out");
}

}  // namespace gridstep::stack
