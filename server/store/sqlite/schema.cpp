#include "server/store/sqlite/schema.hpp"

#include <fmt/format.h>

#include <array>

#include "server/store/store.hpp"

namespace gridstep::server::sqlite {
namespace {

namespace fs = std::filesystem;

constexpr const char* file_name = "sessions.sqlite";

// The log is kept in the order of arrival, and each entry points to its session's `previous` one.
// Clustering or indexing it by session would make each commit write a page for every session in it.
//
// `heads` has each session's last entry, and its last check or end (kinds 3 and 7), but only up to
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

constexpr std::array history{Migration{"create the tables", version_1}};

// The writer needs few pages besides the newest.
constexpr const char* settings = R"(
  PRAGMA journal_mode = WAL;
  PRAGMA journal_size_limit = 67108864;
  PRAGMA cache_size = 64;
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
    database.execute("PRAGMA journal_mode = MEMORY");
    Schema schema(database, file);
    migrate(schema, steps.first(1));
  }
  fs::rename(draft, target);
}

Database open_known(const fs::path& file, Database::Access access, Migrations steps) {
  try {
    Database database(file, access);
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
  Schema schema(database, file);
  migrate(schema, steps);
  return database;
}

Database open_for_reading(const fs::path& folder, Migrations steps) {
  if (!is_stored(folder / file_name)) {
    throw StoreError("no sessions are stored in " + folder.string() +
                     "; name the server's folder with --data");
  }
  return open_known(folder / file_name, Database::Access::read, steps);
}

}  // namespace gridstep::server::sqlite
