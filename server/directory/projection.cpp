#include "server/directory/projection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "proto/json/json.hpp"
#include "proto/recording/lines.hpp"
#include "proto/wire/frame_text.hpp"
#include "server/access/tokens.hpp"
#include "server/host/turn.hpp"
#include "server/ports/tables.hpp"

// A `state` is a `SessionStatus`, and a `role` a `SeatRole`. The numbers stand in the SQL because
// partial indexes name them.
namespace gridstep::server::projection {
namespace {

using Kind = Entry::Kind;
using Bytes = RowWriter::Bytes;

// A summary outlives its log, and a player chooses what is in a practice session's header.
constexpr std::int64_t longest_practice_header = 4096;

void start(RowWriter& rows, const std::string& id) {
  rows.write(R"(UPDATE directory SET state = 1
                WHERE key = (SELECT key FROM sessions WHERE id = $1) AND state = 0)",
             {id});
}

void give_role(RowWriter& rows, const std::string& id, Seat seat, SeatRole role) {
  rows.write(
      R"(INSERT INTO seats (session, seat, role) SELECT key, $2, $3 FROM sessions WHERE id = $1
                ON CONFLICT (session, seat) DO UPDATE SET role = $3 WHERE seats.role < $3)",
      {id, seat, static_cast<int>(role)});
  if (role == SeatRole::reserved) return;
  rows.write(R"(UPDATE directory SET state = 1
                WHERE key = (SELECT key FROM sessions WHERE id = $1) AND state = 0
                  AND seats <= (SELECT count(*) FROM seats WHERE session = key AND role > 0))",
             {id});
}

void give_player(RowWriter& rows, const std::string& id, const Entry& entry) {
  rows.write(R"(INSERT INTO seats (session, seat, role, player)
                SELECT key, $2, 0, $3 FROM sessions WHERE id = $1
                ON CONFLICT (session, seat) DO UPDATE SET player = $3)",
             {id, entry.seat, player_key(entry.text)});
}

void rank(RowWriter& rows, const std::string& id, std::int64_t cost, std::int64_t time) {
  rows.write(R"(UPDATE directory SET cost = $2, scored = $3
                WHERE key = (SELECT key FROM sessions WHERE id = $1))",
             {id, cost, time});
  rows.write(R"(UPDATE entrants
                SET cost = $2, scored = $3, session = (SELECT key FROM sessions WHERE id = $1)
                WHERE player = (SELECT player FROM seats
                                WHERE session = (SELECT key FROM sessions WHERE id = $1) AND seat = 0)
                  AND contest = (SELECT contest FROM directory
                                 WHERE key = (SELECT key FROM sessions WHERE id = $1))
                  AND (cost IS NULL OR cost > $2))",
             {id, cost, time});
}

void end_turn(RowWriter& rows, const std::string& id) {
  rows.write(R"(UPDATE seats SET has_turn = false
                WHERE session = (SELECT key FROM sessions WHERE id = $1) AND has_turn)",
             {id});
}

// A seat whose turn goes on is in the feed already.
void begin_turn(RowWriter& rows, const std::string& id, const Turn& turn, std::int64_t time) {
  rows.write(R"(UPDATE directory SET state = 1, turn_deadline = $2
                WHERE key = (SELECT key FROM sessions WHERE id = $1) AND state <> 2)",
             {id, turn.deadline});
  end_turn(rows, id);
  for (const Seat seat : turn.seats) {
    rows.write(R"(INSERT INTO seats (session, seat, role, has_turn)
                  SELECT key, $2, 0, true FROM sessions WHERE id = $1
                  ON CONFLICT (session, seat) DO UPDATE SET has_turn = true)",
               {id, seat});
    if (time == 0) continue;
    rows.write(R"(INSERT INTO turns (session, seat, number, place, began, deadline)
                  SELECT session, seat, $3, $4, $5, $6 FROM seats
                  WHERE session = (SELECT key FROM sessions WHERE id = $1) AND seat = $2 AND role < 2
                  ON CONFLICT DO NOTHING)",
               {id, seat, turn.number, rows.next_place(), time, turn.deadline});
  }
}

void add_tags(RowWriter& rows, const std::string& id, const std::string& text) {
  rows.write(
      "UPDATE directory SET tagged = true WHERE key = (SELECT key FROM sessions WHERE id = $1)",
      {id});
  rows.write("INSERT INTO tag_texts SELECT key, $2 FROM sessions WHERE id = $1", {id, Bytes{text}});
  const proto::Document tags(text);
  for (const std::string& name : tags.root().keys()) {
    rows.write("INSERT INTO tags SELECT $2, key FROM sessions WHERE id = $1",
               {id, tag_key(name + ':' + tags.root()[name].text())});
  }
}

// Only a session's first end counts.
void end(RowWriter& rows, const std::string& id, const Entry& entry, std::int64_t seconds,
         std::string_view only_if = "true") {
  const std::string is_open =
      fmt::format("key = (SELECT key FROM sessions WHERE id = $1 AND {}) AND state <> 2", only_if);
  const auto hash = entry.kind == Kind::closed ? std::nullopt : std::optional(entry.number);
  rows.write(R"(INSERT INTO results (session, place, ended, tick, hash, result, practice)
                SELECT key, $2, $3, $4, $5, $6, practice FROM directory WHERE )" +
                 is_open,
             {id, rows.next_place(), seconds, entry.tick, hash, Bytes{entry.text}});
  rows.write(R"(UPDATE directory SET state = 2, vacant_since = NULL, deadline = NULL,
                                     turn_deadline = NULL WHERE )" +
                 is_open,
             {id});
  end_turn(rows, id);
  rows.write("UPDATE sessions SET used = $2 WHERE id = $1 AND used = $3",
             {id, seconds, Touch::until_its_end});
}

void apply_entry(RowWriter& rows, const std::string& id, const Entry& entry, std::int64_t time) {
  switch (entry.kind) {
    case Kind::reserved: give_role(rows, id, entry.seat, SeatRole::reserved); break;
    case Kind::seat: give_role(rows, id, entry.seat, SeatRole::taken); break;
    case Kind::bot: give_role(rows, id, entry.seat, SeatRole::bot); break;
    case Kind::player: give_player(rows, id, entry); break;
    case Kind::start: start(rows, id); break;
    case Kind::deadline:
      rows.write(R"(UPDATE directory SET deadline = nullif($2, 0)
                    WHERE key = (SELECT key FROM sessions WHERE id = $1) AND state <> 2)",
                 {id, entry.number});
      break;
    case Kind::origin:
      rows.write(
          "UPDATE directory SET origin = $2 WHERE key = (SELECT key FROM sessions WHERE id = $1)",
          {id, Bytes{entry.text}});
      break;
    case Kind::practice:
      rows.write(
          "UPDATE directory SET practice = true WHERE key = (SELECT key FROM sessions WHERE id = "
          "$1)",
          {id});
      break;
    case Kind::device:
      rows.write(
          "UPDATE directory SET device = true WHERE key = (SELECT key FROM sessions WHERE id = $1)",
          {id});
      break;
    case Kind::move_time:
      rows.write(R"(UPDATE directory SET move_time = $2, vacant_since = NULL
                    WHERE key = (SELECT key FROM sessions WHERE id = $1))",
                 {id, entry.number});
      break;
    case Kind::turn: begin_turn(rows, id, Turn::read(entry), time); break;
    case Kind::tags: add_tags(rows, id, entry.text); break;
    case Kind::score: rank(rows, id, entry.number, time); break;
    case Kind::end:
    case Kind::sealed_end:
    case Kind::closed: end(rows, id, entry, time / 1000); break;
    default: break;
  }
}

void add_entrant(RowWriter& rows, const std::string& id, const std::string& contest) {
  constexpr std::string_view newcomer = R"(
    FROM seats s WHERE session = (SELECT key FROM sessions WHERE id = $1) AND seat = 0
      AND player IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM entrants WHERE player = s.player AND contest = $2))";
  rows.write(
      fmt::format(
          "UPDATE contests SET entrants = entrants + 1 WHERE name = $2 AND EXISTS (SELECT 1 {})",
          newcomer),
      {id, contest});
  rows.write(fmt::format("INSERT INTO entrants (player, contest) SELECT player, $2 {}", newcomer),
             {id, contest});
}

}  // namespace

Condition admission_of(const Creation& creation) {
  Condition condition{"true"};
  if (const auto& contest = creation.contest) {
    condition = {"EXISTS (SELECT 1 FROM contests WHERE name = $1 AND seed = $2 AND NOT closed)",
                 {contest->name, contest->seed}};
  }
  for (const std::string& name : creation.names) {
    condition.arguments.emplace_back(name);
    condition.sql += fmt::format(" AND NOT EXISTS (SELECT 1 FROM names WHERE name = ${})",
                                 condition.arguments.size());
  }
  return condition;
}

std::int64_t first_use_of(const Creation& creation) {
  if (std::ranges::count(creation.entries, Kind::move_time, &Entry::kind) > 0)
    return Touch::until_its_end;
  return creation.contest ? creation.contest->closes : creation.info.created;
}

std::string_view logged_text(const Entry& entry) {
  return entry.kind == Kind::player || entry.kind == Kind::tags ? std::string_view() : entry.text;
}

void apply(RowWriter& rows, const Creation& creation) {
  const SessionInfo& info = creation.info;
  rows.write(R"(INSERT INTO directory (key, id, game, rules, seats, created, lockstep, secret_seed,
                                       vacant_since, contest)
                SELECT key, id, game, $2, $3, created, lockstep, secret_seed, $4, nullif($5, '')
                FROM sessions WHERE id = $1)",
             {info.id, creation.rules, creation.seats,
              creation.is_kept ? std::nullopt : std::optional(info.created),
              creation.contest ? creation.contest->name : std::string_view()});
  if (!creation.level.empty()) {
    rows.write(
        "UPDATE directory SET level = $2 WHERE key = (SELECT key FROM sessions WHERE id = $1)",
        {info.id, Bytes{creation.level}});
  }
  for (const std::string& name : creation.names) {
    rows.write("INSERT INTO names SELECT $2, id FROM sessions WHERE id = $1 ON CONFLICT DO NOTHING",
               {info.id, name});
  }
  for (const Entry& entry : creation.entries)
    apply_entry(rows, info.id, entry, info.created * 1000);
  if (creation.contest) add_entrant(rows, info.id, creation.contest->name);
}

void apply(RowWriter& rows, const Append& append) {
  apply_entry(rows, append.session, append.entry, append.time);
}

void apply(RowWriter& rows, const Attendance& attendance) {
  rows.write(R"(UPDATE directory
                SET vacant_since = CASE WHEN $2 IS NOT NULL THEN coalesce(vacant_since, $2) END
                WHERE key = (SELECT key FROM sessions WHERE id = $1) AND state <> 2
                  AND move_time IS NULL)",
             {attendance.session, attendance.vacant_since});
}

// The header is kept to sign the result with. It is never null, which shows that the log is gone.
void apply(RowWriter& rows, const Expire& expire, std::string_view only_if) {
  const Entry abandoned{.kind = Kind::closed, .text = proto::result_text({.reason = "abandoned"})};
  end(rows, expire.session, abandoned, expire.now, only_if);
  rows.write(fmt::format(R"(
    UPDATE directory SET header = (
      SELECT CASE WHEN directory.practice AND length(s.header) > $2 THEN '' ELSE s.header END
      FROM sessions s WHERE s.id = $1)
    WHERE key = (SELECT key FROM sessions WHERE id = $1 AND {}))",
                         only_if),
             {expire.session, longest_practice_header});
}

void apply(RowWriter& rows, const Erase& erase) {
  const auto write = [&](std::string_view sql) {
    rows.write(fmt::format(fmt::runtime(sql), key_of_id), {erase.session});
  };
  // The player's next best attempt takes its place.
  write(R"(UPDATE entrants SET (cost, scored, session) = (
             SELECT d.cost, d.scored, d.key FROM seats s JOIN directory d ON d.key = s.session
             WHERE s.player = entrants.player AND d.contest = entrants.contest
               AND d.cost IS NOT NULL AND d.key <> entrants.session
             ORDER BY d.cost, d.scored LIMIT 1)
           WHERE player = (SELECT player FROM seats WHERE session = {0} AND seat = 0)
             AND contest = (SELECT contest FROM directory WHERE key = {0}) AND session = {0})");
  write(R"(UPDATE contests SET erasures = erasures + 1
           WHERE name = (SELECT contest FROM directory WHERE key = {0}))");
  write("DELETE FROM results WHERE session = {0}");
  write("DELETE FROM turns WHERE session = {0}");
  write("DELETE FROM tags WHERE session = {0}");
  write("DELETE FROM seats WHERE session = {0}");
  write("DELETE FROM directory WHERE key = {0}");
}

void apply(RowWriter& rows, const Forget& forget) {
  const std::string key = player_key(forget.player);
  rows.write(
      "DELETE FROM tags WHERE session IN (SELECT session FROM seats WHERE player = $1 AND session "
      ">= $2)",
      {key, forget.from_key});
  rows.write("UPDATE seats SET player = '' WHERE player = $1 AND session >= $2",
             {key, forget.from_key});
  if (forget.from_key > 0) return;
  rows.write(R"(UPDATE contests SET entrants = entrants - 1, erasures = erasures + 1
                WHERE name IN (SELECT contest FROM entrants WHERE player = $1))",
             {key});
  rows.write("DELETE FROM entrants WHERE player = $1", {key});
}

void apply(RowWriter& rows, const ExpireTurns& expire) {
  rows.write(R"(DELETE FROM turns WHERE (session, seat, number) IN (
                  SELECT session, seat, number FROM turns WHERE began < $1 ORDER BY began LIMIT 200))",
             {expire.time});
}

void apply(RowWriter& rows, const SetContest& contest) {
  rows.write(R"(INSERT INTO contests (name, terms, seed) VALUES ($1, $2, $3)
                ON CONFLICT (name) DO UPDATE SET terms = $2, seed = $3, closed = false
                WHERE contests.entrants = 0 AND contests.terms <> $2)",
             {contest.name, Bytes{contest.terms}, contest.seed});
}

void apply(RowWriter& rows, const CloseContest& contest) {
  rows.write("UPDATE contests SET closed = true WHERE name = $1 AND $2 IN ('', seed)",
             {contest.name, contest.seed});
}

void apply(RowWriter& rows, const KeepScript& script) {
  rows.write("INSERT INTO scripts VALUES ($1, $2) ON CONFLICT DO NOTHING",
             {script.digest, Bytes{script.files}});
}

void apply(RowWriter& rows, const KeepLevels& levels) {
  for (const std::string& digest : levels.digests)
    rows.write("INSERT INTO offered_levels VALUES ($1) ON CONFLICT DO NOTHING", {digest});
}

void apply(RowWriter& rows, const KeepAsset& asset) {
  rows.write("INSERT INTO assets VALUES ($1, $2) ON CONFLICT DO NOTHING",
             {asset.file, Bytes{*asset.content}});
}

void apply(RowWriter& rows, const MoveWebhook& move) {
  rows.write(move.is_first ? "INSERT INTO webhooks VALUES ($1, $2) ON CONFLICT DO NOTHING"
                           : "UPDATE webhooks SET position = $2 WHERE feed = $1",
             {move.feed, move.position});
}

}  // namespace gridstep::server::projection
