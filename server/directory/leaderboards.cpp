#include "server/directory/leaderboards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace gridstep::server {
namespace {

constexpr std::int64_t stride = 1024;
constexpr std::int64_t fresh_for_ms = 3000;
// By then the attempts that ran at its close have ended.
constexpr std::int64_t final_after_ms = 600'000;
constexpr std::size_t most_contests = 64;

constexpr std::array<std::int64_t, 3> before_all{std::numeric_limits<std::int64_t>::min(), 0, 0};

constexpr const char* ranked = "FROM entrants e WHERE contest = $1 AND cost IS NOT NULL";

std::array<std::int64_t, 3> place_in(const Tables::Row& row) {
  return {row.integer(0), row.integer(1), row.integer(2)};
}

}  // namespace

std::vector<Leaderboards::Row> Leaderboards::top(const Contest& contest, int limit) {
  std::vector<Row> page = rows(contest, before_all, false, limit);
  for (std::int64_t rank = 0; Row & row : page) row.rank = ++rank;
  return page;
}

std::vector<Leaderboards::Row> Leaderboards::around(const Contest& contest,
                                                    const std::string& player, int limit) {
  std::optional<Place> own;
  store_.tables()->query(
      "SELECT cost, scored, session FROM entrants WHERE player = $1 AND contest = $2",
      {player_key(player), contest.rules.name}, [&](const Tables::Row& row) {
        if (!row.is_null(0)) own = place_in(row);
      });
  if (!own) return {};

  const std::vector<Row> onward = rows(contest, *own, false, limit);
  const int room = std::max((limit - 1) / 2, limit - static_cast<int>(onward.size()));
  std::vector<Row> page = rows(contest, *own, true, room);
  std::ranges::reverse(page);
  std::int64_t rank = std::max<std::int64_t>(rank_of(contest, *own) - std::ssize(page), 1);
  page.insert(page.end(), onward.begin(), onward.end());
  page.resize(std::min(page.size(), static_cast<std::size_t>(limit)));
  for (Row& row : page) row.rank = rank++;
  return page;
}

std::vector<Leaderboards::Row> Leaderboards::rows(const Contest& contest, Place from, bool upwards,
                                                  int limit) {
  std::vector<Row> found;
  store_.tables()->query(fmt::format(R"(
        SELECT cost, scored, session, (SELECT name FROM seating s WHERE s.session = e.session AND seat = 0),
               (SELECT id FROM directory WHERE key = e.session)
        {0} AND (cost, scored, session) {1} ($2, $3, $4)
        ORDER BY cost {2}, scored {2}, session {2} LIMIT $5)",
                                     ranked, upwards ? "<" : ">=", upwards ? "DESC" : "ASC"),
                         {contest.rules.name, from[0], from[1], from[2], limit},
                         [&](const Tables::Row& row) {
                           found.push_back({place_in(row), 0, row.text(3), row.text(4)});
                         });
  return found;
}

std::int64_t Leaderboards::rank_of(const Contest& contest, Place place) {
  if (const std::int64_t exact = count(contest, before_all, place); exact < 2 * stride)
    return exact;

  std::unique_lock lock(mutex_);
  const std::vector<Place>& places = milestones_of(contest).places;
  const auto next = std::ranges::upper_bound(places, place);
  const std::int64_t passed = (next - places.begin()) * stride;
  const Place last = next == places.begin() ? before_all : *std::prev(next);
  lock.unlock();
  return passed + count(contest, last, place);
}

// It stops at two strides.
std::int64_t Leaderboards::count(const Contest& contest, Place after, Place up_to) {
  std::int64_t counted = 0;
  store_.tables()->query(
      fmt::format(R"(
        SELECT count(*) FROM (
          SELECT cost, scored, session {} AND (cost, scored, session) > ($2, $3, $4)
          ORDER BY cost, scored, session LIMIT {}) first
        WHERE (cost, scored, session) <= ($5, $6, $7))",
                  ranked, 2 * stride),
      {contest.rules.name, after[0], after[1], after[2], up_to[0], up_to[1], up_to[2]},
      [&](const Tables::Row& row) { counted = row.integer(0); });
  return counted;
}

const Leaderboards::Milestones& Leaderboards::milestones_of(const Contest& contest) {
  if (milestones_.size() == most_contests && !milestones_.contains(contest.rules.name))
    milestones_.clear();
  Milestones& known = milestones_[contest.rules.name];
  const bool is_final = known.counted_at > contest.rules.closes_at + final_after_ms &&
                        known.erasures == contest.erasures;
  if (is_final || unix_millis() < known.counted_at + fresh_for_ms) return known;

  const std::string next = fmt::format(R"(
    SELECT cost, scored, session {} AND (cost, scored, session) > ($2, $3, $4)
    ORDER BY cost, scored, session LIMIT 1 OFFSET {})",
                                       ranked, stride - 1);
  std::vector<Place> places;
  for (std::size_t asked = 0; asked == places.size(); ++asked) {
    const Place last = places.empty() ? before_all : places.back();
    store_.tables()->query(next, {contest.rules.name, last[0], last[1], last[2]},
                           [&](const Tables::Row& row) { places.push_back(place_in(row)); });
  }
  return known = {std::move(places), unix_millis(), contest.erasures};
}

}  // namespace gridstep::server
