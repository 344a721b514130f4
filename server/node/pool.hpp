#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "server/ports/time.hpp"

namespace gridstep::server {

/// Those who wait for the same kind of session, and the choice of who plays with whom.
class Pool {
 public:
  /// Whoever came first has the lowest.
  using Number = std::uint64_t;
  /// Oldest first. If it has fewer than the seats, bots take the rest.
  using Group = std::vector<Number>;

  struct Member {
    Instant since;
    /// One without a rating is a match for anyone.
    std::optional<std::int64_t> rating;
    Instant accepts_bots_from = Instant::max();
  };

  explicit Pool(int seats) : seats_(static_cast<std::size_t>(seats)) {}

  /// Both take the groups that they give out of the pool.
  std::optional<Group> add(Number number, Member member, Instant now);
  /// Those that waiting has made possible.
  std::vector<Group> take_ready(Instant now);

  void remove(Number number);
  bool empty() const { return members_.empty(); }
  std::size_t size() const { return members_.size(); }
  /// The one that has waited longest. There must be one.
  Number first() const { return members_.begin()->first; }

 private:
  std::optional<Group> take_group_of(Number anchor, Instant now);
  void add_nearest(Group& group, std::int64_t rating, double window) const;

  std::size_t seats_;
  std::map<Number, Member> members_;
  std::set<std::pair<std::int64_t, Number>> rated_;
  std::set<Number> unrated_;
};

}  // namespace gridstep::server
