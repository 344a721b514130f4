#pragma once

#include <string>
#include <string_view>

#include "gridstep/simulation.hpp"
#include "server/tools/tally.hpp"

namespace gridstep::tools {

using Row = std::vector<std::string>;
/// The first column is set flush left, the others flush right.
std::string table(const std::vector<Row>& rows);

/// What it is of, and its bins.
std::pair<std::string, std::vector<Distribution::Bin>> histogram_of(const Tally& tally);

/// What `gridstep simulate` prints, for a tally of at least one session. The histogram is of the
/// score, or of the length if the game has no score.
std::string tally_text(const Tally& tally, const Header& header, std::string_view bot);
std::string tally_json(const Tally& tally, const Header& header, std::string_view bot);

}  // namespace gridstep::tools
