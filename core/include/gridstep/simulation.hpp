#pragma once

#include <any>
#include <memory>
#include <optional>
#include <string>

#include "gridstep/frame.hpp"
#include "gridstep/game.hpp"

namespace gridstep {

struct SessionLimits {
  /// A session that reaches either of these two ends, `too_long`.
  Tick ticks = ticks_per_second * 60 * 60 * 24;
  std::int64_t events = 20'000'000;
  /// What a script may run in one tick. Its limit on time follows from this.
  std::int64_t instructions = 10'000'000;
};

/// A correction of the engine that changes frames gets a new number, and recordings keep theirs.
///
/// In 1, a repeat whose seat has left play is rejected only once some other tick runs. From 2 on,
/// that happens in the next tick. From 3 on, the seat that is left when all others have resigned
/// wins, a secret field that is empty needs no secrets, and scripts run in today's Lua sandbox.
inline constexpr int latest_engine = 3;

/// With its commands, all that decides a session.
struct Header {
  /// Must outlive the simulation.
  const GameType* game = nullptr;
  std::string seed;
  int seats = 1;
  /// The game's `Config`. Empty means its defaults.
  std::any config;
  SessionLimits limits;
  int engine = latest_engine;
  /// Whether nobody wins by being left alone. A new session takes it from the game's look, and a
  /// recording keeps it, since the look may change.
  std::optional<bool> cooperative;
  /// It is played as `OutOfTurn::reject`, whatever the game says.
  bool rejects_out_of_turn = false;
  /// These two decide nothing, and may be empty: the id of the level that the config came from, and
  /// the digest of the assets that it was drawn with.
  std::string level;
  std::string assets;

  bool is_cooperative() const { return cooperative.value_or(game->about.look.cooperative); }
};

/// A `timeout` plays `turn_timed_out` as the turn, if it is that seat's and has not begun. `stop`
/// and `abandon` end the session, whichever seat they name, with the reasons `stopped` and
/// `abandoned`. An `abort` ends it as a `fault` before anything else happens in its tick: there is
/// no frame, and the result has no stats.
enum class CommandKind { input, cancel, resign, disconnect, timeout, stop, abandon, abort };
std::string_view name_of(CommandKind kind);

struct Command {
  CommandKind kind = CommandKind::input;
  Tick tick = 0;
  Seat seat = 0;
  Seq seq = 0;
  /// The game's `Action`. Its ids are those of the seat's view, unless it is the backend's.
  std::any action;
  bool repeat = false;
  /// For a `cancel`: it also stops the inputs that the seat sent before it for the same tick.
  bool withdraws = false;
};

/// How a seat has used its turns, for whoever keeps its deadlines.
struct TurnHistory {
  int timeouts_in_a_row = 0;
  /// The `turn_number` in which it last moved.
  std::int64_t moved_in = -1;
  /// The tick in which the first turn of another seat since then began.
  Tick others_moved_at = never;
};

/// What has become of one of the backend's inputs.
struct BackendOutcome {
  Tick tick = 0;
  /// Empty if it was applied.
  Name rejection;
};

/// One session, as a pure function of its header and commands. Live play, recovery and replay all
/// go through this class.
class Simulation {
 public:
  /// Sets the game up. Throws a `ConfigError` if the game refuses the config or the seats, or if
  /// the set-up is aborted.
  explicit Simulation(const Header& header);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// Queues a command for a tick after `tick()`. Each seat's commands are taken as submitted.
  void submit(Command command);

  /// Runs until a tick makes a frame, and returns it; it is valid until the next call. Returns null
  /// once `limit` is reached or the session has ended. Idle ticks cost nothing.
  const Frame* advance(Tick limit);
  /// The same, but the frame is made in `buffer`. Thousands of sessions can share one, and then
  /// hold no memory for frames while they wait.
  const Frame* advance(Tick limit, Frame& buffer);
  /// A hint that it is about to run, after a wait long enough for it to have left the processor's
  /// caches. It changes nothing.
  void prefetch() const;
  /// Runs the next tick in full, even an idle one.
  const Frame* step();
  /// While it is set, a script gets far more time, so that a tick which has been played once is
  /// not aborted on a slower or busier machine. `Playback` sets it.
  void set_replaying(bool is_replaying);

  Tick tick() const;
  /// The first tick in which anything can happen, or `never` after the end.
  Tick next_due() const;
  /// That of the last frame, or of the set-up before any.
  Hash hash() const;
  /// Every move counter is zero and no input is held.
  bool settled() const;
  /// No input is held, repeating or yet to come, so until the next command all is decided.
  bool has_no_input() const;
  /// The submitted commands whose tick has not run.
  std::size_t queued_commands() const;
  /// Of all boards together, whatever their layers.
  std::size_t cells() const;
  /// An estimate of the bytes that it holds, with its script's state and its queued commands. It
  /// is quick however large the session is. What C++ rules keep in their members is not counted.
  std::size_t memory() const;
  Snapshot snapshot() const;

  // Turns.

  /// Whether the game waits for this seat to move. The events of free actions don't change that.
  bool awaits(Seat seat) const;
  /// It rises with each turn, and whenever the time of a joint phase starts anew.
  std::int64_t turn_number() const;
  const TurnHistory& turn_history(Seat seat) const;
  /// None while it waits.
  std::optional<BackendOutcome> backend_outcome(Seat seat, Seq seq) const;

  // What clients are sent. Without secrets, that is the truth for all.

  bool keeps_secrets() const;
  /// What the viewer gets of `latest`, the frame that was just made. Null if nothing.
  const Frame* frame_for(Viewer viewer, const Frame& latest) const;
  Snapshot snapshot_for(Viewer viewer) const;
  Hash hash_for(Viewer viewer) const;
  /// An action from the rules, as the seat has to send it.
  std::any action_for(Seat seat, std::any action) const;

  /// Set once the session has ended.
  const std::optional<Result>& result() const;
  /// What went wrong, if the reason is `fault`. Not part of the result: it varies with the
  /// compiler.
  const std::string& fault() const;
  /// The rules threw `Aborted`, and the session has ended as by an `abort` in this tick. Record
  /// that command. The boards show half a tick, so take no snapshot.
  bool aborted() const;

  const World& world() const;
  const Rules& rules() const;

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

/// Each seat, and then the spectators.
std::vector<Viewer> viewers_of(int seats);

/// One board of a snapshot as rows of the game's letters.
std::vector<std::string> board_rows(const Snapshot& snapshot, const About& about, int board = 0);

}  // namespace gridstep
