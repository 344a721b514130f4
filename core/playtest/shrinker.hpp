#pragma once

#include <functional>
#include <optional>

#include "core/playtest/scenario_checks.hpp"

namespace gridstep {

struct Finding {
  Scenario scenario;
  Failure failure;
};

using FindFailure = std::function<std::optional<Failure>(const Scenario&)>;

/// The simplest scenario it can find that fails in the same way: fewer and plainer commands,
/// shorter pauses, fewer seats, and a config closer to the defaults.
Finding shrink(Finding finding, const FindFailure& find_failure);

}  // namespace gridstep
