#include "tracker.hpp"

#include <utility>

namespace gridstep {

void Tracker::follow(const Frame& frame) {
  for (const PieceId id : std::exchange(changed_, {})) {
    pieces_.at(id).witnesses = {};
    if (pieces_.at(id).destroyed) pieces_.erase(id);
  }
  for (const Event& event : frame.events) apply(event, frame.tick);
  for (const Sight& sight : frame.sight) {
    if (!sight.stat.empty()) continue;
    Tracked& tracked = change(sight.id);
    if (sight.disguise.empty()) tracked.witnesses = tracked.witnesses & sight.seats;
  }
  for (const PieceId id : changed_) {
    std::optional<Motion>& motion = pieces_.at(id).motion;
    if (motion && motion->end <= frame.tick) motion.reset();
  }
}

void Tracker::apply(const Event& event, Tick now) {
  if (event.kind == EventKind::cue) return;
  if (event.kind == EventKind::create) {
    pieces_[event.id] = {.piece = {event.id, {}, {*event.at, event.layer, event.board}},
                         .witnesses = SeatSet::everyone()};
  }
  Tracked& tracked = change(event.id);
  if (!event.name.empty()) tracked.piece.name = event.name;
  tracked.props.merge(event.props);
  if (!event.timed()) return;

  interrupt(event.id, now);
  if (event.kind == EventKind::swap) {
    interrupt(event.partner, now);
    Tracked& partner = change(event.partner);
    partner.motion = {event.kind, *event.to, event.at, now, now + event.ticks, event.id};
    partner.piece.place.cell = *event.at;
  }
  tracked.motion = {event.kind, *event.at, event.to, now, now + event.ticks, event.partner};
  tracked.destroyed = event.kind == EventKind::destroy;
  if (event.to && !tracked.destroyed) tracked.piece.place.cell = *event.to;
}

Tracker::Tracked& Tracker::change(PieceId id) {
  changed_.insert(id);
  return pieces_.at(id);
}

// A swap ends for both of its pieces.
void Tracker::interrupt(PieceId id, Tick now) {
  const std::optional<Motion> motion = std::exchange(pieces_.at(id).motion, std::nullopt);
  if (motion && motion->kind == EventKind::swap && motion->end > now) {
    change(motion->partner).motion.reset();
  }
}

}  // namespace gridstep
