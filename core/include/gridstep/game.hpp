#pragma once

#include <any>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "gridstep/errors.hpp"
#include "gridstep/fields.hpp"
#include "gridstep/grid.hpp"
#include "gridstep/interpreter.hpp"
#include "gridstep/look.hpp"
#include "gridstep/world.hpp"

namespace gridstep {

/// What becomes of an input whose gate is open.
struct Verdict {
  enum class Kind { play, wait, reject };

  Kind kind = Kind::play;
  Name reason;

  static Verdict play() { return {}; }
  /// Hold it and ask again in the next tick at the latest, for a delay that no event shows.
  static Verdict wait() { return {Kind::wait, {}}; }
  static Verdict reject(Name reason = "illegal") { return {Kind::reject, reason}; }
  static Verdict play_if(bool legal) { return legal ? play() : reject(); }
};

/// What an input of a real-time game waits for, on its seat's board.
struct Scope {
  bool whole_board = true;
  std::vector<Cell> cells;
  int layer = 0;

  /// The move counter, and every earlier input of the seat.
  static Scope board() { return {}; }
  /// Events on these cells, and the seat's earlier inputs that share one.
  static Scope of(std::vector<Cell> cells, int layer = 0) {
    return {false, std::move(cells), layer};
  }
  static Scope nothing() { return of({}); }
};

/// A game as the core sees it, with the type of its action erased. Derive from `Game`.
class Rules {
 public:
  virtual ~Rules() = default;

  /// Adds the boards, their first pieces and the stats, and starts any background script.
  virtual void set_up(World& world) = 0;
  /// Called once the seat is out of play. End the session here if that decides it. Otherwise the
  /// seat that is left when all others have resigned wins, unless the look is `cooperative`.
  virtual void resigned(World& /*world*/, Seat /*seat*/) {}
  /// Played as the seat's turn when its time is up. While all act together, each playing seat gets
  /// one, and the time starts anew unless they end that phase.
  virtual Script turn_timed_out(World& /*world*/, Seat /*seat*/) { co_return; }
  /// The game's own invariants, checked after each frame by tests: throw if one is broken.
  virtual void check(const World& /*world*/) const {}

  virtual Scope scope_any(const World& world, Seat seat, const std::any& action) const = 0;
  virtual Verdict judge_any(const World& world, Seat seat, const std::any& action) const = 0;
  virtual Script play_any(World& world, Seat seat, const std::any& action) = 0;
  virtual std::vector<std::any> legal_any(const World& world, Seat seat) const = 0;
  virtual std::optional<std::any> best_any(const World& world, Seat seat) const = 0;
  /// Null unless the rules are a script.
  virtual Interpreter* interpreter_any() const { return nullptr; }
};

/// For a game with no settings, or no actions.
struct Nothing {
  void describe(Fields& /*fields*/) {}
};

/// The rules of one session. The derived class is constructed from a `Config`, unless that is
/// `Nothing`.
template <class ConfigType, class ActionType>
class Game : public Rules {
 public:
  using Config = ConfigType;
  using Action = ActionType;

  virtual Verdict judge(const World& world, Seat seat, const Action& action) const = 0;
  /// In a game with turns, the turn lasts until this script and its events have ended.
  virtual Script play(World& world, Seat seat, Action action) = 0;
  /// What `judge` would let the seat play now, for bots and tests.
  virtual std::vector<Action> legal_actions(const World& world, Seat seat) const = 0;

  /// Asked in real-time games, and of free actions.
  virtual Scope scope(const World& /*world*/, Seat /*seat*/, const Action& /*action*/) const {
    return Scope::board();
  }
  /// What a decent player would do now, or nothing to let time pass.
  virtual std::optional<Action> best_action(const World& /*world*/, Seat /*seat*/) const {
    return std::nullopt;
  }

 protected:
  /// For `legal_actions`: each `Action{candidate}` that `judge` would play. The candidates are
  /// actions, or values of an action's first member, such as `directions` or `Cells(size)`.
  template <class List = std::initializer_list<Action>>
  std::vector<Action> legal_among(const World& world, Seat seat, const List& candidates) const {
    std::vector<Action> legal;
    for (const auto& candidate : candidates) {
      Action action{candidate};
      if (judge(world, seat, action).kind != Verdict::Kind::play) continue;
      legal.push_back(std::move(action));
    }
    return legal;
  }

 private:
  static const Action& typed(const std::any& action) {
    return std::any_cast<const Action&>(action);
  }
  Scope scope_any(const World& world, Seat seat, const std::any& action) const final {
    return scope(world, seat, typed(action));
  }
  Verdict judge_any(const World& world, Seat seat, const std::any& action) const final {
    return judge(world, seat, typed(action));
  }
  Script play_any(World& world, Seat seat, const std::any& action) final {
    return play(world, seat, typed(action));
  }
  std::vector<std::any> legal_any(const World& world, Seat seat) const final {
    std::vector<std::any> actions;
    for (Action& action : legal_actions(world, seat)) actions.emplace_back(std::move(action));
    return actions;
  }
  std::optional<std::any> best_any(const World& world, Seat seat) const final {
    std::optional<Action> best = best_action(world, seat);
    if (!best) return std::nullopt;
    return std::any(std::move(*best));
  }
};

/// A game that runs by itself and rejects every input. It needs only `set_up`.
template <class ConfigType = Nothing>
class PassiveGame : public Game<ConfigType, Nothing> {
 public:
  Verdict judge(const World& /*world*/, Seat /*seat*/, const Nothing& /*action*/) const final {
    return Verdict::reject();
  }
  Script play(World& /*world*/, Seat /*seat*/, Nothing /*action*/) final { co_return; }
  std::vector<Nothing> legal_actions(const World& /*world*/, Seat /*seat*/) const final {
    return {};
  }
};

enum class Pace { turns, realtime };
/// What becomes of an input while it is another seat's turn. The reason is `not_your_turn`.
enum class OutOfTurn { hold, reject };

/// How a piece is shown in a board written as text.
struct Letter {
  char letter = '?';
  Name piece;
  /// If given, a prop of the piece that must be `true`.
  Name when;
};

struct About {
  Name name;
  /// Once sessions have been recorded, behaviour changes only under a new number.
  int rules = 1;
  std::string title;
  std::string summary;
  Range seats{1, 1};
  Pace pace = Pace::turns;
  /// The first that fits a piece of the cell shows. Other pieces show their name's first letter.
  std::vector<Letter> letters;
  /// The letter of an empty cell.
  char blank = '.';
  Look look;
  OutOfTurn out_of_turn = OutOfTurn::hold;
  /// A pack that clients offer to play through: configs, as JSON. Like the look, it is no part of
  /// the rules.
  std::vector<std::string> levels;
  /// Kinds of action that are played whoever has the turn, and take none.
  std::vector<std::string> free_actions;
  /// Kinds that are free too, and that only the backend can send.
  std::vector<std::string> backend_actions;
  /// One for each level. Without any, a level's id is its place from 1.
  std::vector<std::string> level_ids;
  /// Its rules are public, so players can run them offline and upload what they have played.
  bool on_device = false;
};

enum class ActionRole { move, free, backend };

/// One version of a game, ready to be registered. `define_game` makes it.
struct GameType {
  About about;
  std::any default_config;
  std::any default_action;
  void (*describe_config)(std::any& config, Fields& fields) = nullptr;
  void (*describe_action)(std::any& action, Fields& fields) = nullptr;
  std::function<std::unique_ptr<Rules>(const std::any& config)> make;
  /// If so, a bot that is given no `best_action` waits. Otherwise it plays at random.
  bool has_best_action = false;
  /// Without it, a seat that misses its deadline in a correspondence game is resigned.
  bool has_turn_timed_out = false;
  /// Null for a game in C++.
  std::shared_ptr<const GameScript> script;
  /// What engines 1 and 2 make of that script, if they can load it.
  std::shared_ptr<const GameType> before_engine_3;
  /// Null unless it is a folder that has any.
  std::shared_ptr<const Assets> assets;

  const GameType& for_engine(int engine) const {
    return engine < 3 && before_engine_3 ? *before_engine_3 : *this;
  }
  ActionRole role_of(const std::any& action) const;
  ActionRole role_of_kind(std::string_view kind) const;
};

/// One that `G` keeps private is an override too.
template <class G, class Base>
inline constexpr bool overrides_best_action =
    !requires { requires std::is_same_v<decltype(&G::best_action), decltype(&Base::best_action)>; };
template <class G>
inline constexpr bool overrides_turn_timed_out = !requires {
  requires std::is_same_v<decltype(&G::turn_timed_out), decltype(&Rules::turn_timed_out)>;
};

/// Each session gets `G(config, extra...)`, so one class can serve several versions of the rules.
template <class G, class... Extra>
GameType define_game(About about, Extra... extra) {
  using Config = typename G::Config;
  using Action = typename G::Action;
  return {
      .about = std::move(about),
      .default_config = Config{},
      .default_action = Action{},
      .describe_config = [](std::any& any, Fields& f) { std::any_cast<Config&>(any).describe(f); },
      .describe_action = [](std::any& any, Fields& f) { std::any_cast<Action&>(any).describe(f); },
      .make = [extra...](const std::any& config) -> std::unique_ptr<Rules> {
        if constexpr (std::is_same_v<Config, Nothing> && std::is_constructible_v<G, Extra...>) {
          return std::make_unique<G>(extra...);
        } else {
          return std::make_unique<G>(std::any_cast<const Config&>(config), extra...);
        }
      },
      .has_best_action = overrides_best_action<G, Game<Config, Action>>,
      .has_turn_timed_out = overrides_turn_timed_out<G>,
  };
}

}  // namespace gridstep
