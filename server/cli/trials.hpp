#pragma once

#include "server/cli/commands.hpp"
#include "server/tools/curve.hpp"

namespace gridstep::cli {

/// A trial for each config that `--config` and `--sweep` stand for, none of them played yet.
/// Throws, naming the file or flag, if any can't be played.
tools::Curve plan_trials(const SimulateOptions& options, const proto::Catalog& catalog);

/// `--expect-wins`, in percent. Throws.
std::pair<double, double> read_percentages(const std::string& text);

}  // namespace gridstep::cli
