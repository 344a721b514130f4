#include "core/playtest/view_checks.hpp"

#include <algorithm>

namespace gridstep {
namespace {

const char* piece_mistake(const World& world, Viewer viewer, const Snapshot& copy) {
  for (const auto& [piece, props] : copy.pieces) {
    const std::optional<Piece> allowed = world.seen_at(viewer, piece.place);
    if (!allowed) return "it shows a piece where the viewer sees none";
    const Values known = world.sees(viewer, allowed->id) ? world.props(allowed->id) : Values();
    if (piece.name != allowed->name || props != known)
      return "it shows a piece otherwise than the viewer sees it";
  }
  return copy.pieces.size() == world.seen_pieces(viewer).size() ? nullptr : "it lacks a piece";
}

const char* stat_mistake(const Simulation& simulation, Viewer viewer, const Snapshot& copy,
                         const Frame& seen) {
  const World& world = simulation.world();
  for (const auto& [name, value] : seen.stats) {
    if (!world.sees_stat(viewer, name)) return "it tells a concealed stat";
  }
  for (const auto& [name, value] : simulation.snapshot().stats) {
    const Value* shown = copy.stats.find(name);
    if (world.sees_stat(viewer, name) && (!shown || *shown != value)) return "it lacks a stat";
  }
  return nullptr;
}

}  // namespace

const char* view_mistake(const Simulation& simulation, Viewer viewer, const Snapshot& copy,
                         const Frame& truth, const Frame* seen) {
  const Frame nothing;
  const Frame& frame = seen ? *seen : nothing;
  if (!frame.sight.empty()) return "it tells who sees what";
  std::vector<InputStatus> own = truth.inputs;
  std::erase_if(own, [&](const InputStatus& input) { return input.seat != viewer; });
  if (frame.inputs != own) return "its inputs are not the viewer's own";
  // The tick of a fault is withheld.
  if (simulation.result() && simulation.result()->reason == "fault") return nullptr;

  const auto is_their_cue = [&](const Event& event) {
    return event.kind == EventKind::cue && event.seats.contains(viewer);
  };
  if (std::ranges::count(frame.events, EventKind::cue, &Event::kind) !=
      std::ranges::count_if(truth.events, is_their_cue)) {
    return "its cues are not those for the viewer";
  }
  const char* mistake = piece_mistake(simulation.world(), viewer, copy);
  return mistake ? mistake : stat_mistake(simulation, viewer, copy, frame);
}

}  // namespace gridstep
