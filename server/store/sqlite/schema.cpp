#include "server/store/sqlite/schema.hpp"

#include <fmt/format.h>

#include "server/store/store.hpp"

namespace gridstep::server::sqlite {
namespace {

namespace fs = std::filesystem;

constexpr const char* file_name = "sessions.sqlite";
constexpr std::int64_t schema_version = 1;

// The log is kept in the order of arrival, and each entry points to its session's `previous` one.
// Clustering or indexing it by session would make each commit write a page for every session in it.
//
// `heads` has each session's last entry, and its last check or end (kinds 3 and 7), but only up to
// the position in `indexed`. For what is newer, readers look through the log's `tail`.
constexpr const char* schema = R"(
  BEGIN;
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
  PRAGMA user_version = 1;
  COMMIT;
)";

// The writer needs few pages besides the newest.
constexpr const char* settings = R"(
  PRAGMA journal_mode = WAL;
  PRAGMA journal_size_limit = 67108864;
  PRAGMA cache_size = 64;
)";

std::int64_t checked_version(Database& database, const fs::path& file) {
  Statement query(database, "PRAGMA user_version");
  query.next_row();
  const std::int64_t version = query.integer(0);
  if (version > schema_version) {
    throw StoreError(
        fmt::format("{} has schema version {}, and this program knows version {}: use "
                    "a newer gridstep",
                    file.string(), version, schema_version));
  }
  return version;
}

}  // namespace

Database open_for_writing(const fs::path& folder, bool survives_power_loss) {
  Database database(folder / file_name, Database::Access::write);
  const bool is_new = checked_version(database, folder / file_name) == 0;
  database.execute(settings);
  database.execute(survives_power_loss ? "PRAGMA synchronous = FULL"
                                       : "PRAGMA synchronous = NORMAL");
  if (is_new) database.execute(schema);
  return database;
}

Database open_for_reading(const fs::path& folder) {
  if (!fs::exists(folder / file_name)) {
    throw StoreError("no sessions are stored in " + folder.string() +
                     "; name the server's folder with --data");
  }
  Database database(folder / file_name, Database::Access::read);
  checked_version(database, folder / file_name);
  return database;
}

}  // namespace gridstep::server::sqlite
