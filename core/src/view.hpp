#pragma once

#include <map>
#include <vector>

#include "hash_chain.hpp"
#include "state.hpp"
#include "tracker.hpp"

namespace gridstep {

/// What one viewer is sent of a session with secrets: an ordinary stream of frames, with ids, move
/// counters and hashes of its own. All that it writes follows from what the viewer may see.
class View {
 public:
  View(const SessionState& state, Viewer viewer) : state_(&state), viewer_(viewer) {}

  /// Call after each tick that has run, once the tracker has followed it. Gives whether there is a
  /// frame.
  bool follow(const Tracker& tracker);

  /// That of the last tick, or null.
  const Frame* frame() const { return has_frame_ ? &frame_ : nullptr; }
  Snapshot snapshot() const;
  Hash hash() const { return hashes_.last(); }

  /// Each gives 0 for a piece that isn't in view.
  PieceId own_id(PieceId true_id) const;
  PieceId true_id(PieceId own_id) const;

 private:
  struct Change;

  std::vector<Change> changes_in(const Tracker& tracker) const;
  Change change_of(const Tracker::Tracked& tracked) const;
  void show_pieces(const Tracker& tracker);
  void remove(Change& change);
  void prepare(const Change& change);
  void set_off(const Change& change, const std::set<PieceId>& swapping);
  void forget(PieceId true_id);
  void add(Event event, const Piece& piece);
  bool is_running(PieceId own_id) const;
  void show_cues();
  void show_stats();
  int busy(int board) const;
  bool close_frame();

  const SessionState* state_;
  Viewer viewer_;
  /// The viewer's copy, by true id.
  std::map<PieceId, Snapshot::Standing> shown_;
  /// By own id.
  std::map<PieceId, PieceId> true_ids_;
  std::int64_t last_id_ = 0;
  /// Each ends when its true event does, so the engine runs that tick.
  std::vector<Snapshot::Running> running_;
  Values stats_;
  unsigned busy_boards_ = 0;
  HashChain hashes_;
  Frame frame_;
  bool has_frame_ = false;
};

/// All views of a session.
class Views {
 public:
  explicit Views(SessionState& state);

  /// Gives whether any has a frame.
  bool follow();
  const View& operator[](Viewer viewer) const {
    return viewer ? views_.at(static_cast<std::size_t>(*viewer)) : views_.back();
  }

 private:
  SessionState& state_;
  Tracker tracker_;
  std::vector<View> views_;
};

}  // namespace gridstep
