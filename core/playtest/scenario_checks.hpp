#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/playtest/scenario.hpp"

// Plays a scenario and looks for everything that can be wrong with it.
namespace gridstep {

struct Failure {
  enum class Kind {
    /// The rules threw, or broke a rule of `World`.
    fault,
    /// The frames break what the core promises to clients.
    invariant,
    /// The game's own `check` threw.
    own_check,
    /// `legal_actions` or `best_action` threw, or offered what `judge` rejects; or one of the
    /// hooks that only read changed a script's variables.
    advice,
    /// A move counter doesn't return to zero.
    stuck,
    second_run,
    replay,
  };

  Kind kind = Kind::fault;
  Tick tick = 0;
  std::string message;
};

struct Audit {
  std::vector<Frame> frames;
  std::optional<Failure> failure;
};

/// One run, with every frame audited. After the scenario's last tick it goes on until each board's
/// counter has been at zero; the frames of that time are not returned. Throws a `ConfigError`.
Audit audit(const Scenario& scenario);

/// `audit`, and then a second run that must make the same frames.
Audit examine(const Scenario& scenario);

}  // namespace gridstep
