#include "server/directory/directory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <regex>

#include "proto/json/time_text.hpp"
#include "server/access/tokens.hpp"

namespace gridstep::server {
namespace {

using Row = Tables::Row;

// Of the session at a feed's cursor. It shows when a restored store has another in that place.
constexpr std::size_t checked_digits = 8;

// A row for each seat that anything is known of. An older schema lacks the columns of the last four
// subqueries, and then their names find the outer ones.
constexpr const char* find_summary = R"(
  SELECT d.id, d.created, d.game, d.lockstep, d.secret_seed,
         CASE WHEN r.hash IS NOT NULL
           THEN coalesce(d.header, (SELECT header FROM sessions WHERE key = $1)) END,
         d.rules, d.state, d.seats, d.contest, (SELECT terms FROM contests WHERE name = d.contest),
         r.ended, r.tick, r.hash, r.result, s.seat, s.role, s.name, d.origin,
         (SELECT (SELECT practice FROM directory WHERE key = $1) FROM (SELECT false AS practice) older),
         (SELECT (SELECT tagged OR move_time > 0 FROM directory WHERE key = $1)
          FROM (SELECT false AS tagged, 0 AS move_time) older),
         (SELECT (SELECT device FROM directory WHERE key = $1) FROM (SELECT false AS device) older),
         (SELECT (SELECT level FROM directory WHERE key = $1) FROM (SELECT NULL AS level) older)
  FROM directory d LEFT JOIN results r ON r.session = $1 LEFT JOIN seating s ON s.session = $1
  WHERE d.key = $1)";

Summary summary_in(const Row& row) {
  Summary summary{.info = {row.text(0), row.integer(1), row.text(2), row.integer(3) != 0,
                           row.integer(4) != 0, row.text(5)},
                  .rules = row.integer(6),
                  .state = static_cast<SessionStatus>(row.integer(7)),
                  .players = std::vector<std::string>(static_cast<std::size_t>(row.integer(8))),
                  .origin = row.text(18),
                  .is_practice = row.integer(19) != 0,
                  .is_from_device = row.integer(21) != 0,
                  .level = row.text(22)};
  if (!row.is_null(10)) {
    const proto::Document terms(row.text(10));
    summary.contest = ContestRules::read(row.text(9), terms.root());
  }
  if (row.is_null(11)) return summary;
  summary.ended_at = row.integer(11);
  summary.tick = row.integer(12);
  if (!row.is_null(13)) summary.hash = static_cast<Hash>(row.integer(13));
  summary.result = row.text(14);
  return summary;
}

[[noreturn]] void refuse_cursor(const std::string& cursor, std::string_view cause) {
  throw proto::Refusal(proto::ErrorCode::bad_message,
                       fmt::format("after: the cursor {} {}", proto::excerpt(cursor), cause));
}

struct Cursor {
  std::int64_t number = 0;
  std::string session;
};

Cursor read_cursor(const std::string& text, std::string_view list, const std::string& store) {
  static const std::regex form(
      R"((sessions|results|turns)-([0-9a-f]{8})-(\d{1,18})(?:-(\w{1,8}))?)");
  std::smatch parts;
  if (!std::regex_match(text, parts, form)) refuse_cursor(text, "is not the `next` of an answer");
  if (parts[1].str() != list) refuse_cursor(text, "is for the list of " + parts[1].str());
  if (parts[2] != store) refuse_cursor(text, "is from another store");
  return {std::stoll(parts[3]), parts[4]};
}

std::string entries_of(std::string_view list) {
  return list == "results" ? "results WHERE NOT practice" : "turns WHERE true";
}

Tables& tables_of(Store& store) {
  Tables* const tables = store.tables();
  if (!tables) throw StoreError("the store has no directory");
  return *tables;
}

// It finds keys below $1, and adds what else it needs to the arguments. The most telling index
// leads: the player's, or else that of the few sessions that are open.
std::string query_for(const Directory::Filter& filter, std::vector<Tables::Argument>& arguments) {
  const bool by_player = !filter.player.empty();
  const bool is_joined = by_player || !filter.tag.empty();
  std::string sql = is_joined
                        ? fmt::format("SELECT DISTINCT session FROM {} found WHERE session < $1",
                                      by_player ? "seats" : "tags")
                        : "SELECT key FROM directory WHERE key < $1";
  const auto require = [&](std::string_view column, Tables::Argument value) {
    arguments.push_back(std::move(value));
    sql += fmt::format(" AND {} = ${}", column, arguments.size());
  };
  if (is_joined) {
    by_player ? require("player", player_key(filter.player)) : require("tag", tag_key(filter.tag));
    if (filter.is_their_turn) sql += " AND has_turn";
    if (by_player && !filter.tag.empty()) {
      arguments.emplace_back(tag_key(filter.tag));
      sql += fmt::format(
          " AND EXISTS (SELECT 1 FROM tags WHERE tag = ${} AND session = found.session)",
          arguments.size());
    }
    if (!filter.game.empty())
      require("(SELECT game FROM directory WHERE key = session)", filter.game);
  } else if (!filter.game.empty()) {
    require(
        filter.state.value_or(SessionStatus::ended) == SessionStatus::ended ? "game" : "game || ''",
        filter.game);
  }
  if (filter.state) {
    require(is_joined ? "(SELECT state FROM directory WHERE key = session)" : "state",
            static_cast<std::int64_t>(*filter.state));
  }
  return sql;
}

}  // namespace

proto::OrderedJson Directory::BegunTurn::json() const {
  return {{"session", session},
          {"game", game},
          {"seat", seat},
          {"player", player.empty() ? proto::OrderedJson() : proto::OrderedJson(player)},
          {"deadline", proto::time_text(deadline)}};
}

Directory::Directory(Store& store) : tables_(tables_of(store)) {}

std::optional<Summary> Directory::find(const std::string& id) {
  if (!is_plain_name(id)) return std::nullopt;
  std::optional<std::int64_t> key;
  tables_.query(R"(
    SELECT key FROM sessions WHERE id = $1
    UNION ALL SELECT key FROM directory WHERE id = $1 AND header IS NOT NULL)",
                {id}, [&](const Row& row) { key = row.integer(0); });
  return key ? summary_of(*key) : std::nullopt;
}

Summary Directory::at(const std::string& id) {
  if (std::optional<Summary> summary = find(id)) return *std::move(summary);
  throw proto::Refusal(proto::ErrorCode::unknown_session,
                       "there is no session " + proto::excerpt(id));
}

std::optional<std::string> Directory::sessions(const Filter& filter, const std::string& after,
                                               int limit, const Visit& visit) {
  const std::string store = feed().store;
  const std::int64_t before = after.empty() ? std::numeric_limits<std::int64_t>::max()
                                            : read_cursor(after, "sessions", store).number;
  if (!is_plain_name(filter.game)) return std::nullopt;

  std::vector<Tables::Argument> arguments{before, limit + 1};
  const std::string sql = query_for(filter, arguments);
  std::vector<std::int64_t> keys;
  tables_.query(sql + " ORDER BY 1 DESC LIMIT $2", arguments,
                [&](const Row& row) { keys.push_back(row.integer(0)); });

  for (int shown = 0; const std::int64_t key : keys) {
    const std::optional<Summary> summary = summary_of(key);
    const bool has_room = (!summary || visit(*summary)) && ++shown < limit;
    if (!has_room && key != keys.back()) return fmt::format("sessions-{}-{}", store, key);
  }
  return std::nullopt;
}

std::string Directory::results(const std::string& after, int limit, bool with_practice,
                               const Visit& visit) {
  tables_.place_results(with_practice);
  const Feed now = feed();
  std::vector<std::pair<std::int64_t, std::int64_t>> places;
  tables_.query(
      fmt::format("SELECT place, session FROM results WHERE place > $1 {} ORDER BY place LIMIT $2",
                  with_practice ? "" : "AND NOT practice"),
      {place_of(after, "results", now), limit},
      [&](const Row& row) { places.emplace_back(row.integer(0), row.integer(1)); });

  std::string next = after.empty() ? fmt::format("results-{}-0", now.store) : after;
  for (const auto& [place, key] : places) {
    const std::optional<Summary> summary = summary_of(key);
    if (!summary) continue;
    next = fmt::format("results-{}-{}-{}", now.store, place,
                       summary->info.id.substr(0, checked_digits));
    if (!visit(*summary)) break;
  }
  return next;
}

std::string Directory::turns(const std::string& after, int limit, std::vector<BegunTurn>& found) {
  tables_.place_turns();
  const Feed now = feed();
  std::string next = after.empty() ? fmt::format("turns-{}-0", now.store) : after;
  tables_.query(R"(
    SELECT t.place, d.id, d.game, t.seat, t.deadline,
           (SELECT name FROM seating WHERE session = t.session AND seat = t.seat), t.began, t.number
    FROM (SELECT * FROM turns WHERE place > $1 ORDER BY place LIMIT $2) t
      JOIN directory d ON d.key = t.session
    ORDER BY t.place)",
                {place_of(after, "turns", now), limit}, [&](const Row& row) {
                  found.push_back({row.text(1), row.text(2), static_cast<Seat>(row.integer(3)),
                                   row.text(5), row.integer(4), row.integer(6), row.integer(7)});
                  next = fmt::format("turns-{}-{}-{}", now.store, row.integer(0),
                                     found.back().session.substr(0, checked_digits));
                });
  return next;
}

bool Directory::has_turns_before(std::int64_t time) {
  return !texts("SELECT 'one' FROM turns WHERE began < $1 LIMIT 1", {time}).empty();
}

std::string Directory::end_of(std::string_view list) {
  // If nobody has read the feed, its entries may have no places yet. A call places 2,000.
  const std::string many_unplaced =
      fmt::format("SELECT 'many' FROM {} AND place IS NULL LIMIT 1 OFFSET 1000", entries_of(list));
  for (bool has_more = true; has_more;) {
    has_more = !texts(many_unplaced, {}).empty();
    list == "results" ? tables_.place_results(false) : tables_.place_turns();
  }
  const Feed now = feed();
  return fmt::format("{}-{}-{}", list, now.store, now.last);
}

std::int64_t Directory::count_after(std::string_view list, const std::string& cursor, int most) {
  std::int64_t count = 0;
  tables_.query(fmt::format("SELECT count(*) FROM (SELECT 1 FROM {} AND place > $1 LIMIT $2) ahead",
                            entries_of(list)),
                {read_cursor(cursor, list, feed().store).number, most},
                [&](const Row& row) { count = row.integer(0); });
  return count;
}

std::int64_t Directory::place_of(const std::string& cursor, std::string_view list,
                                 const Feed& feed) {
  if (cursor.empty()) return 0;
  const auto [place, session] = read_cursor(cursor, list, feed.store);
  const std::vector<std::string> there = texts(
      fmt::format("SELECT id FROM directory WHERE key = (SELECT session FROM {} WHERE place = $1)",
                  list),
      {place});
  if (place > feed.last || (!there.empty() && !there.front().starts_with(session))) {
    refuse_cursor(cursor, "is not in this feed; if the store was restored, read it from the start");
  }
  return place;
}

std::optional<std::string> Directory::holder_of(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const std::vector<std::string> found =
        texts("SELECT session FROM names WHERE name = $1", {name});
    if (!found.empty()) return found.front();
  }
  return std::nullopt;
}

std::vector<Directory::Played> Directory::played_by(const std::string& player, std::int64_t before,
                                                    int most) {
  std::vector<Played> played;
  tables_.query(
      R"(
    SELECT s.session, (SELECT id FROM directory WHERE key = s.session),
           (SELECT state < 2 FROM directory WHERE key = s.session),
           NOT EXISTS (
             SELECT 1 FROM seats other WHERE other.session = s.session AND other.role < 2
               AND CASE WHEN other.player IS NULL THEN other.role = 1
                        ELSE other.player NOT IN ('', s.player) END)
    FROM seats s WHERE s.player = $1 AND s.session < $2 ORDER BY s.session DESC LIMIT $3)",
      {player_key(player), before, most}, [&](const Row& row) {
        if (!played.empty() && played.back().key == row.integer(0)) return;
        played.push_back({row.integer(0), row.text(1), row.integer(2) != 0, row.integer(3) != 0});
      });
  return played;
}

std::vector<std::string> Directory::due_by(std::int64_t time, int most) {
  return texts("SELECT id FROM directory WHERE deadline <= $1 ORDER BY deadline LIMIT $2",
               {time, most});
}

std::vector<std::string> Directory::turns_due(std::int64_t from, std::int64_t to, int most) {
  return texts(R"(SELECT id FROM directory WHERE turn_deadline >= $1 AND turn_deadline <= $2
                  ORDER BY turn_deadline LIMIT $3)",
               {from, to, most});
}

std::vector<std::string> Directory::vacant_since(std::int64_t time, int most) {
  return texts("SELECT id FROM directory WHERE vacant_since < $1 ORDER BY vacant_since LIMIT $2",
               {time, most});
}

Directory::Feed Directory::feed() {
  Feed feed;
  tables_.query("SELECT store, last FROM feed", {},
                [&](const Row& row) { feed = {row.text(0), row.integer(1)}; });
  return feed;
}

std::optional<Summary> Directory::summary_of(std::int64_t key) {
  std::optional<Summary> summary;
  bool has_more = false;
  tables_.query(find_summary, {key}, [&](const Row& row) {
    if (!summary) summary = summary_in(row);
    has_more = !row.is_null(20) && row.integer(20) != 0;
    if (row.is_null(15)) return;
    const auto seat = static_cast<Seat>(row.integer(15));
    summary->players.at(static_cast<std::size_t>(seat)) = row.text(17);
    if (static_cast<SeatRole>(row.integer(16)) == SeatRole::bot) summary->bots.push_back(seat);
  });
  if (summary) std::ranges::sort(summary->bots);
  if (has_more) add_turn_and_tags(*summary, key);
  return summary;
}

void Directory::add_turn_and_tags(Summary& summary, std::int64_t key) {
  tables_.query(R"(
    SELECT coalesce(d.move_time, 0), (SELECT text FROM tag_texts WHERE session = $1), d.turn_deadline, s.seat
    FROM directory d LEFT JOIN seats s ON s.session = $1 AND s.has_turn
    WHERE d.key = $1 ORDER BY s.seat)",
                {key}, [&](const Row& row) {
                  summary.move_time = row.integer(0);
                  summary.tags = unless_erased(row.text(1));
                  if (row.is_null(2) || summary.state == SessionStatus::ended) return;
                  if (!summary.turn) summary.turn = {.deadline = row.integer(2)};
                  if (!row.is_null(3))
                    summary.turn->seats.push_back(static_cast<Seat>(row.integer(3)));
                });
}

std::vector<std::string> Directory::texts(const std::string& sql,
                                          const std::vector<Tables::Argument>& arguments) {
  std::vector<std::string> found;
  tables_.query(sql, arguments, [&](const Row& row) { found.push_back(row.text(0)); });
  return found;
}

}  // namespace gridstep::server
