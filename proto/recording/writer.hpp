#pragma once

#include <ostream>

#include "core/playtest/scenario.hpp"
#include "proto/recording/lines.hpp"

namespace gridstep::proto {

/// Plays the scenario and writes its recording. Throws a `ConfigError`.
void write_recording(const Scenario& scenario, Form form, std::ostream& out);

}  // namespace gridstep::proto
