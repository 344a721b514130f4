#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <map>

#include "core/puppet.hpp"
#include "support/table.hpp"

namespace gridstep::test {
namespace {

constexpr Size size{5, 4};
constexpr int open_layer = 0;
constexpr int hidden_layer = 1;
constexpr Seat insider = 1;

Tick duration(Random& random) {
  return random.pick(std::vector{0, 0, 1, 3, 8});
}

Name any_name(Random& random) {
  return random.pick(std::vector<Name>{"ace", "king", "two"});
}

std::optional<Piece> piece_on(const World& world, int layer, Random& random) {
  const int x = random.below(size.width);
  return world.at({{x, random.below(size.height)}, layer});
}

// One event on a layer. Gives the piece, if it made one.
std::optional<PieceId> stir(World& world, int layer, Random& random) {
  const std::optional<Piece> piece = piece_on(world, layer, random);
  const std::optional<Piece> other = piece_on(world, layer, random);
  const std::vector<Cell> room = world.vacant_cells(layer);
  const int roll = random.below(8);
  const Tick ticks = duration(random);
  const Name name = any_name(random);
  if (!piece && !room.empty()) return world.create(name, {random.pick(room), layer}, ticks);
  if (!piece) return std::nullopt;
  if (roll == 0) world.destroy(piece->id, ticks);
  if (roll == 1) world.rename(piece->id, name, {{name, random.below(3)}});
  if (roll >= 2 && roll < 5 && !room.empty()) world.move(piece->id, random.pick(room), ticks);
  if (roll >= 5 && other && other != piece) world.swap(piece->place, other->place, ticks);
  return std::nullopt;
}

// What is in the open follows from one seed, and all that only the insider sees from another.
class Conspiracy {
 public:
  Conspiracy(int open, int secret) : open_(std::to_string(open)), secret_(std::to_string(secret)) {}

  // Cards lie face down in agreed places, but which was made first is a secret.
  void deal(World& world) {
    world.keep_secrets();
    world.conceal_stat("secret", {insider});
    std::vector<Cell> cells = world.vacant_cells(open_layer);
    cells.resize(8);
    secret_.shuffle(cells);
    for (const Cell cell : cells) {
      if (secret_.below(2) == 0)
        world.conceal(world.create("ace", {cell, hidden_layer}), {insider});
      world.conceal(world.create(any_name(secret_), cell), {insider}, "back");
    }
  }

  void play(World& world) {
    meddle(world);
    switch (open_.below(5)) {
      case 0: flip(world); break;
      case 1: bring_out(world); break;
      case 2: touch_all(world); break;
      default: slide(world);
    }
    meddle(world);
  }

  void meddle(World& world) {
    if (const auto made = stir(world, hidden_layer, secret_)) world.conceal(*made, {insider});
    for (int count = secret_.below(4); count > 0; --count) {
      world.random().word();
      world.set_stat("secret", secret_.below(9));
      world.cue({.name = any_name(secret_), .seats = {insider}});
      const std::optional<Piece> card = piece_on(world, open_layer, secret_);
      if (card && !world.sees(0, card->id))
        world.rename(card->id, any_name(secret_), {{"rank", secret_.below(9)}});
    }
  }

 private:
  void flip(World& world) {
    const std::optional<Piece> card = piece_on(world, open_layer, open_);
    if (!card) return;
    if (world.sees(0, card->id)) return world.conceal(card->id, {insider}, "back");
    world.rename(card->id, any_name(open_), {{"rank", 1}});
    world.reveal(card->id);
  }

  // A piece comes into view on its way from a secret place, which is vacant again in the next tick.
  void bring_out(World& world) {
    const std::vector<Cell> room = world.vacant_cells(open_layer);
    if (room.size() < 4) return;
    const PieceId id = world.create("two", secret_.pick(room), 0, {{"rank", 2}});
    world.conceal(id, {insider});
    world.move(id, open_.pick(room), 1);
    world.reveal(id);
  }

  // Oldest first, which is a secret order.
  void touch_all(World& world) {
    const Tick ticks = duration(open_);
    for (const Piece& piece : world.pieces()) {
      if (piece.place.layer != open_layer) continue;
      world.move(piece.id, piece.place, ticks);
      world.cue({.name = "tap", .at = piece.place.cell});
    }
  }

  void slide(World& world) {
    const std::optional<Piece> card = piece_on(world, open_layer, open_);
    const std::vector<Cell> room = world.vacant_cells(open_layer);
    const Tick ticks = duration(open_);
    if (!card) return;
    room.size() < 6 ? world.destroy(card->id, ticks)
                    : world.move(card->id, open_.pick(room), ticks);
  }

  Random open_;
  Random secret_;
};

Stage empty_stage(std::function<void(World&)> prepare) {
  return {.rows = Lines(size.height, std::string(size.width, '.')), .prepare = std::move(prepare)};
}

using Received = std::map<Viewer, std::pair<std::vector<Frame>, std::vector<Snapshot>>>;

Received play_conspiracy(int open, int secret) {
  Conspiracy plot(open, secret);
  Table table(puppet(Pace::realtime), empty_stage([&](World& world) { plot.deal(world); }), 2,
              std::to_string(secret));
  Random timing(std::to_string(open));
  Random insiders(std::to_string(secret));
  Received received;
  for (int tick = 0; tick < 60; ++tick) {
    if (timing.below(2) == 0)
      table.input(doing([&](World& world) { plot.play(world); }, Scope::nothing()));
    if (insiders.below(3) == 0)
      table.input(doing([&](World& world) { plot.meddle(world); }, Scope::nothing()), insider);
    if (insiders.below(5) == 0)
      table.input(Act{.verdict = Verdict::reject(), .scope = Scope::nothing()}, insider);
    table.run(1);
    for (const Viewer viewer : viewers_of(2))
      received[viewer].second.push_back(table.simulation().snapshot_for(viewer));
  }
  for (auto& [viewer, streams] : received) streams.first = table.frames_for(viewer);
  return received;
}

// The text of a frame or a snapshot is written from these values alone.
TEST(SecretsProperty, WhatIsConcealedChangesNothingThatOthersAreSent) {
  EXPECT_TRUE(rc::check([](int open, short secret) {
    const Received one = play_conspiracy(open, secret);
    const Received other = play_conspiracy(open, secret + 1);
    RC_ASSERT(one.at(0).first.size() > 10U);
    RC_ASSERT((one.at(0) == other.at(0)));
    RC_ASSERT((one.at(public_view) == other.at(public_view)));
    RC_ASSERT((one.at(insider) != other.at(insider)));
  }));
}

// The table audits each view, and throws if one goes wrong.
TEST(SecretsProperty, EveryViewAddsUpWhateverIsConcealedOrRevealedInMidEvent) {
  EXPECT_TRUE(rc::check([](int seed) {
    Random random(std::to_string(seed));
    Table table(puppet(Pace::realtime), empty_stage([](World& world) { world.keep_secrets(); }), 2);
    const auto change = [&](World& world) {
      stir(world, open_layer, random);
      const std::optional<Piece> piece = piece_on(world, open_layer, random);
      const SeatSet seats =
          random.pick(std::vector<SeatSet>{{}, {0}, {1}, {0, 1}, SeatSet::everyone()});
      if (piece) world.conceal(piece->id, seats, random.below(2) == 0 ? "back" : "");
    };
    for (int round = 0; round < 150; ++round) {
      table.input(doing(change, Scope::nothing()));
      table.run(random.below(3) / 2);
    }
    table.settle();
    for (const Viewer viewer : viewers_of(2))
      RC_ASSERT(table.simulation().snapshot_for(viewer).busy == 0);
  }));
}

}  // namespace
}  // namespace gridstep::test
