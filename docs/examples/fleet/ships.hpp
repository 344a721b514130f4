#pragma once

#include <optional>
#include <vector>

#include "fleet.hpp"

// The geometry of a fleet.
namespace fleet {

/// A berth for each of the config's ships.
using Berths = std::vector<Berth>;

std::vector<Cell> cells_of(Berth berth, int length);
std::optional<std::size_t> ship_on(const Config& config, const Berths& berths, Cell cell);

/// Why the fleet can't lie so, as the reason for a rejection. Empty if it can.
Name objection(const Config& config, const Berths& berths);

/// A ship that doesn't fit when it is turned about the cell is turned about another of its own.
Berths turned(const Config& config, Berths berths, std::size_t ship, Cell about);

/// Throws a `ConfigError` if the sea is too crowded for that.
Berths random_berths(const Config& config, Random& random);

}  // namespace fleet
