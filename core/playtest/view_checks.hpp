#pragma once

#include "gridstep/simulation.hpp"

namespace gridstep {

/// Holds a viewer's copy, and their frame if they got one, against what the rules let them see
/// after the true frame `truth`. Gives what is wrong, or null.
const char* view_mistake(const Simulation& simulation, Viewer viewer, const Snapshot& copy,
                         const Frame& truth, const Frame* seen);

}  // namespace gridstep
