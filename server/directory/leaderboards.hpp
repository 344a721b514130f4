#pragma once

#include <map>
#include <mutex>

#include "server/directory/contest.hpp"

namespace gridstep::server {

/// Reads the contests' rankings. Safe to use from any thread; each call may block.
class Leaderboards {
 public:
  struct Row {
    /// Cost, time and session key: what the rows are sorted by.
    std::array<std::int64_t, 3> place{};
    std::int64_t rank = 0;
    std::string player;
    std::string session;
  };

  explicit Leaderboards(Store& store) : store_(store) {}

  std::vector<Row> top(const Contest& contest, int limit);
  /// With the player's row as near to the middle as it can be. Empty if they have none.
  std::vector<Row> around(const Contest& contest, const std::string& player, int limit);

 private:
  using Place = std::array<std::int64_t, 3>;

  /// The places of every so many rows. An index can't tell how far down it a row is, so a rank is
  /// counted from the last of these before it.
  struct Milestones {
    std::vector<Place> places;
    /// In milliseconds since 1970.
    std::int64_t counted_at = 0;
    std::int64_t erasures = 0;
  };

  std::vector<Row> rows(const Contest& contest, Place from, bool upwards, int limit);
  std::int64_t rank_of(const Contest& contest, Place place);
  std::int64_t count(const Contest& contest, Place after, Place up_to);
  const Milestones& milestones_of(const Contest& contest);

  Store& store_;
  std::mutex mutex_;
  std::map<std::string, Milestones> milestones_;
};

}  // namespace gridstep::server
