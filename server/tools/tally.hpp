#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gridstep/frame.hpp"

// Statistics over many sessions. All sums are exact, so the order of the sessions doesn't matter.
namespace gridstep::tools {

/// How often each value came up.
class Distribution {
 public:
  struct Bin {
    /// Both ends are included.
    std::int64_t from = 0;
    std::int64_t to = 0;
    std::int64_t count = 0;
  };

  void add(std::int64_t value);

  /// These need at least one value.
  /// The lowest value that `percent` of all are at or below: 0 is the least, 100 the greatest.
  std::int64_t percentile(int percent) const;
  double mean() const;
  /// A dozen or so bins of one round width.
  std::vector<Bin> histogram() const;

 private:
  std::map<std::int64_t, std::int64_t> counts_;
  std::int64_t total_ = 0;
};

/// Which stat is the score, and who wins.
struct Scoring {
  std::string stat = "score";
  /// If set, the winners are the seats whose score is at least this, not those that the game names.
  std::optional<std::int64_t> target;
};

struct Tally {
  Tally(int seats, Scoring how)
      : scoring(std::move(how)), seat_wins(static_cast<std::size_t>(seats)) {}

  void add(const Result& result, Tick ticks);

  Scoring scoring;
  std::int64_t sessions = 0;
  /// Sessions that some seat won.
  std::int64_t wins = 0;
  std::vector<std::int64_t> seat_wins;
  std::map<std::string, std::int64_t> reasons;
  /// In ticks.
  Distribution length;
  /// The final values of the integer stats. The seats' own are pooled: `score.1` counts as `score`.
  std::map<std::string, Distribution> stats;
};

}  // namespace gridstep::tools
