#include "server/store/sqlite/schema.hpp"

#include <fmt/format.h>

#include <array>

#include "server/access/tokens.hpp"
#include "server/ports/store.hpp"

namespace gridstep::server::sqlite {
namespace {

namespace fs = std::filesystem;

// The log is kept in the order of arrival, and each entry points to its session's `previous` one.
// Clustering or indexing it by session would make each commit write a page for every session in it.
//
// `heads` has each session's last entry, and its last check or end (kinds 3 and 7), surely up to
// the position in `indexed`. For what is newer, readers look through the log's `tail`.
constexpr const char* version_1 = R"(
  CREATE TABLE sessions (
    key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, created INTEGER NOT NULL,
    game TEXT NOT NULL, lockstep INTEGER NOT NULL, secret_seed INTEGER NOT NULL,
    header TEXT NOT NULL, used INTEGER NOT NULL);
  CREATE INDEX sessions_by_use ON sessions (used);
  CREATE TABLE log (
    position INTEGER PRIMARY KEY, session INTEGER NOT NULL, kind INTEGER NOT NULL,
    tick INTEGER NOT NULL, seat INTEGER NOT NULL, number INTEGER NOT NULL, text TEXT NOT NULL,
    previous INTEGER NOT NULL);
  CREATE TABLE heads (
    session INTEGER PRIMARY KEY, last INTEGER NOT NULL, progress INTEGER NOT NULL);
  CREATE TABLE indexed (up_to INTEGER NOT NULL);
  INSERT INTO indexed VALUES (0);
  CREATE VIEW tail AS SELECT * FROM log WHERE position > (SELECT up_to FROM indexed);
  CREATE VIEW tail_heads AS
    SELECT session, max(position) AS last, max(iif(kind IN (3, 7), position, 0)) AS progress
    FROM tail GROUP BY session;
  CREATE TABLE runs (id TEXT PRIMARY KEY, mark INTEGER NOT NULL, live INTEGER NOT NULL);
)";

// SQLite leaves stray copies of a row behind when it moves one between pages. So a name is kept
// only in `players`, whose rows are never moved: they are only added, and erased by overwriting.
// Schema 1 had names in the log, and `logged_at` says where.
//
// A seat's `player` is a key: null if it had none, and empty once that is erased. A session's
// `header` is copied here when its log is deleted.
constexpr const char* version_2 = R"(
  CREATE TABLE directory (
    key INTEGER PRIMARY KEY, id TEXT NOT NULL, game TEXT NOT NULL, rules INTEGER NOT NULL,
    seats INTEGER NOT NULL, created INTEGER NOT NULL, lockstep INTEGER NOT NULL,
    secret_seed INTEGER NOT NULL, state INTEGER NOT NULL DEFAULT 0, vacant_since INTEGER,
    deadline INTEGER, contest TEXT, cost INTEGER, scored INTEGER, header TEXT, origin TEXT);
  CREATE TABLE seats (
    session INTEGER NOT NULL, seat INTEGER NOT NULL, role INTEGER NOT NULL, player TEXT,
    logged_at INTEGER, PRIMARY KEY (session, seat)) WITHOUT ROWID;
  CREATE TABLE players (key TEXT NOT NULL, name TEXT NOT NULL);
  CREATE VIEW seating AS
    SELECT session, seat, role, player, (SELECT name FROM players WHERE key = player) AS name
    FROM seats;
  CREATE TABLE results (
    session INTEGER PRIMARY KEY, place INTEGER NOT NULL, ended INTEGER NOT NULL,
    tick INTEGER NOT NULL, hash INTEGER, result TEXT NOT NULL);
  CREATE TABLE feed (store TEXT NOT NULL, last INTEGER NOT NULL);
  CREATE TABLE names (name TEXT PRIMARY KEY, session TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE scripts (digest TEXT PRIMARY KEY, files TEXT NOT NULL);
  CREATE TABLE contests (
    name TEXT PRIMARY KEY, terms TEXT NOT NULL, seed TEXT NOT NULL,
    entrants INTEGER NOT NULL DEFAULT 0, erasures INTEGER NOT NULL DEFAULT 0);
  CREATE TABLE entrants (
    player TEXT NOT NULL, contest TEXT NOT NULL, cost INTEGER, scored INTEGER, session INTEGER,
    PRIMARY KEY (player, contest)) WITHOUT ROWID;

  CREATE VIEW new_directory AS
    SELECT key, id, game, CAST(substr(header, instr(header, ',"rules":') + 9, 10) AS INTEGER),
           CAST(substr(header, instr(header, ',"seats":') + 9, 10) AS INTEGER) AS seats,
           created, lockstep, secret_seed
    FROM sessions;

  CREATE TEMP TABLE noted AS SELECT * FROM log WHERE kind IN (1, 7, 8);
  INSERT INTO seats
    SELECT session, seat, role, player_key((SELECT text FROM log WHERE position = named)), named
    FROM (SELECT session, seat, max(kind = 1) AS role, max(iif(kind = 8, position, NULL)) AS named
          FROM noted WHERE kind <> 7 GROUP BY session, seat);
  INSERT INTO players SELECT player_key(text), text FROM noted WHERE kind = 8 GROUP BY text;
  INSERT OR IGNORE INTO results
    SELECT session, noted.rowid, used, tick, number, text
    FROM noted JOIN sessions ON key = session WHERE kind = 7;
  INSERT INTO feed SELECT lower(hex(randomblob(4))), coalesce(max(place), 0) FROM results;
  INSERT INTO directory (key, id, game, rules, seats, created, lockstep, secret_seed, state)
    SELECT *, iif(EXISTS (SELECT 1 FROM results WHERE session = key), 2,
                  (SELECT total(role) FROM seats WHERE session = key) >= seats)
    FROM new_directory;
  DROP TABLE noted;

  CREATE INDEX directory_by_state ON directory (state);
  CREATE INDEX directory_by_game ON directory (game);
  CREATE INDEX directory_without_log ON directory (id) WHERE header IS NOT NULL;
  CREATE INDEX directory_by_vacancy ON directory (vacant_since) WHERE vacant_since IS NOT NULL;
  CREATE INDEX directory_by_deadline ON directory (deadline) WHERE deadline IS NOT NULL;
  CREATE INDEX seats_by_player ON seats (player, session) WHERE player IS NOT NULL;
  CREATE UNIQUE INDEX players_by_key ON players (key);
  CREATE UNIQUE INDEX results_by_place ON results (place);
  CREATE INDEX ranking ON entrants (contest, cost, scored, session) WHERE cost IS NOT NULL;
)";

// `garbage` has the logs of deleted sessions, each with the position of its last entry that is
// left. The rows of `tag_texts` never move, like those of `players`.
constexpr const char* version_3 = R"(
  DROP VIEW new_directory;
  CREATE TABLE garbage (session INTEGER PRIMARY KEY, last INTEGER NOT NULL);
  ALTER TABLE directory ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE results ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE contests ADD COLUMN closed INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX open_attempts ON directory (contest) WHERE contest IS NOT NULL AND state < 2;
  CREATE INDEX results_without_practice ON results (place) WHERE NOT practice;

  ALTER TABLE directory ADD COLUMN move_time INTEGER;
  ALTER TABLE directory ADD COLUMN turn_deadline INTEGER;
  ALTER TABLE directory ADD COLUMN tagged INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE seats ADD COLUMN has_turn INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE turns (
    session INTEGER NOT NULL, seat INTEGER NOT NULL, number INTEGER NOT NULL, place INTEGER NOT NULL,
    began INTEGER NOT NULL, deadline INTEGER NOT NULL, PRIMARY KEY (session, seat, number)) WITHOUT ROWID;
  CREATE TABLE tags (tag TEXT NOT NULL, session INTEGER NOT NULL, PRIMARY KEY (tag, session)) WITHOUT ROWID;
  CREATE TABLE tag_texts (session INTEGER PRIMARY KEY, text TEXT NOT NULL);
  CREATE INDEX directory_by_turn ON directory (turn_deadline) WHERE turn_deadline IS NOT NULL;
  CREATE INDEX seats_with_turn ON seats (player, session) WHERE has_turn;
  CREATE UNIQUE INDEX turns_by_place ON turns (place);
  CREATE INDEX turns_by_age ON turns (began);
  CREATE INDEX tags_by_session ON tags (session);
)";

constexpr const char* version_4 = R"(
  ALTER TABLE directory ADD COLUMN level TEXT;
  ALTER TABLE directory ADD COLUMN device INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE offered_levels (digest TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE assets (file TEXT PRIMARY KEY, content BLOB NOT NULL);
  CREATE TABLE webhooks (feed TEXT PRIMARY KEY, position TEXT NOT NULL) WITHOUT ROWID;
)";

constexpr std::array history{
    Migration{"create the tables", version_1},
    Migration{"list every session, player and result in the directory", version_2},
    Migration{"add practice, turns, tags, closed contests and deletion in slices", version_3},
    Migration{"add levels, uploads, assets and webhooks", version_4}};

constexpr const char* settings = R"(
  PRAGMA journal_mode = WAL;
  PRAGMA journal_size_limit = 67108864;
  PRAGMA secure_delete = ON;
)";

class Schema final : public VersionedSchema {
 public:
  Schema(Database& database, const fs::path& file) : database_(database), name_(file.string()) {}

  std::string name() const override { return name_; }
  std::int64_t version() override {
    Statement query(database_, "PRAGMA user_version");
    query.next_row();
    return query.integer(0);
  }
  void begin() override { database_.execute("BEGIN IMMEDIATE"); }
  void apply(const Migration& step, std::int64_t new_version) override {
    database_.execute(step.sql);
    database_.execute(fmt::format("PRAGMA user_version = {}", new_version).c_str());
  }
  void commit() override { database_.execute("COMMIT"); }

 private:
  Database& database_;
  std::string name_;
};

[[noreturn]] void refuse(const fs::path& file, std::string_view cause) {
  throw StoreError(fmt::format("{} {}: restore a backup, or remove {}* to start with no sessions",
                               file.string(), cause, file.string()));
}

// This comes before SQLite sees the file. It would take an empty one for new, and delete the
// write-ahead log, which may be all that is left.
bool is_stored(const fs::path& file) {
  constexpr std::uintmax_t smallest_page = 512;
  if (!fs::exists(file)) {
    if (fs::exists(file.string() + "-wal"))
      refuse(file, "is missing, but its write-ahead log is there");
    return false;
  }
  if (const std::uintmax_t size = fs::file_size(file); size < smallest_page) {
    refuse(file, fmt::format("has been cut to {} bytes", size));
  }
  return true;
}

// The file gets its name only when it is whole, so one that has no schema is never a new one.
void create(const fs::path& file, Migrations steps) {
  const fs::path target = fs::is_symlink(file) ? file.parent_path() / fs::read_symlink(file) : file;
  const fs::path draft = target.string() + ".new";
  fs::remove(draft);
  {
    Database database(draft, Database::Access::write);
    // It holds secret seeds, in a folder that may be open to others. Its log gets the same mode.
    fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
    database.execute("PRAGMA journal_mode = MEMORY");
    Schema schema(database, file);
    database.define("player_key", player_key);
    migrate(schema, steps);
  }
  fs::rename(draft, target);
}

Database open_known(const fs::path& file, Database::Access access, Migrations steps) {
  try {
    Database database(file, access);
    // A backup has no write-ahead log, but SQLite would apply one all the same.
    if (database.has_rollback_journal() && fs::exists(file.string() + "-wal")) {
      throw StoreError(
          fmt::format("{0} is a backup, and {0}-wal belongs to the database that it has "
                      "replaced: move that and {0}-shm away",
                      file.string()));
    }
    Schema schema(database, file);
    if (known_version(schema, steps) == 0) refuse(file, "is a database without Gridstep's tables");
    return database;
  } catch (const Corrupt&) {
    refuse(file, "is damaged, or not a database");
  }
}

}  // namespace

Migrations migrations() {
  return history;
}

Database open_for_writing(const fs::path& folder, bool survives_power_loss, Migrations steps) {
  const fs::path file = folder / file_name;
  if (!is_stored(file)) create(file, steps);
  Database database = open_known(file, Database::Access::write, steps);
  database.execute(settings);
  database.execute(survives_power_loss ? "PRAGMA synchronous = FULL"
                                       : "PRAGMA synchronous = NORMAL");
  database.define("player_key", player_key);
  Schema schema(database, file);
  migrate(schema, steps);
  database.execute("PRAGMA cache_size = 256");  // The writer needs few pages besides the newest.
  return database;
}

Database open_in_memory() {
  // To copy it is several times quicker than to migrate.
  static const std::string empty = [] {
    Database database(":memory:", Database::Access::write);
    Schema schema(database, "memory");
    database.define("player_key", player_key);
    migrate(schema, history);
    database.execute("UPDATE feed SET store = '00000000'");
    return database.image();
  }();
  return Database::from_image(empty);
}

Database open_for_reading(const fs::path& folder, Migrations steps) {
  if (!is_stored(folder / file_name)) {
    throw StoreError("no sessions are stored in " + folder.string() +
                     "; name the server's folder with --data");
  }
  return open_known(folder / file_name, Database::Access::read, steps);
}

}  // namespace gridstep::server::sqlite
