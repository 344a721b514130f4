#include "server/store/sqlite_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "server/store/folder_lock.hpp"
#include "server/store/sqlite.hpp"

namespace gridstep::server {
namespace {

namespace fs = std::filesystem;
using sqlite::Database;
using sqlite::Statement;

constexpr const char* file_name = "sessions.sqlite";
constexpr std::int64_t schema_version = 1;

// The log is kept in the order of arrival, and each entry points to its session's `previous` one.
// Clustering or indexing it by session would make each commit write a page for every session in
// it; a page of `heads` holds hundreds. `progress` is the last check or end.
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
  CREATE TABLE runs (id TEXT PRIMARY KEY, mark INTEGER NOT NULL, live INTEGER NOT NULL);
  PRAGMA user_version = 1;
  COMMIT;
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

Database open_for_writing(const fs::path& file, Sync sync) {
  Database database(file, Database::Access::write);
  const bool is_new = checked_version(database, file) == 0;
  database.execute("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 67108864");
  database.execute(sync == Sync::full ? "PRAGMA synchronous = FULL"
                                      : "PRAGMA synchronous = NORMAL");
  if (is_new) database.execute(schema);
  database.execute("UPDATE runs SET live = 0 WHERE live");
  return database;
}

class Writer {
 public:
  Writer(const fs::path& folder, Sync sync)
      : lock_(folder), database_(open_for_writing(folder / file_name, sync)) {}

  void commit(std::span<const Write> writes) {
    try {
      database_.execute("BEGIN IMMEDIATE");
      for (const Write& write : writes) std::visit([this](const auto& any) { add(any); }, write);
      database_.execute("COMMIT");
    } catch (...) {
      database_.roll_back();
      throw;
    }
  }

 private:
  void add(const SessionInfo& info) {
    add_session_.run(info.id, info.created, info.game, info.lockstep ? 1 : 0,
                     info.secret_seed ? 1 : 0, info.header);
    add_head_.run(database_.last_row());
  }
  void add(const Append& append) {
    const Entry& entry = append.entry;
    if (!find_head_.bind(append.session).next_row()) return;
    const std::int64_t key = find_head_.integer(0);
    const std::int64_t previous = find_head_.integer(1);
    const std::int64_t progress = find_head_.integer(2);
    find_head_.reset();
    add_entry_.run(key, static_cast<int>(entry.kind), entry.tick, entry.seat, entry.number,
                   entry.text, previous);
    const std::int64_t added = database_.last_row();
    const bool progresses = entry.kind == Entry::Kind::check || entry.kind == Entry::Kind::end;
    move_head_.run(key, added, progresses ? added : progress);
  }
  void add(const Mark& mark) { set_mark_.run(mark.run, mark.tick); }
  void add(const Touch& touch) { touch_.run(touch.session, touch.time); }
  void add(const Expire& expire) {
    expire_log_.run(expire.session, expire.time);
    expire_head_.run(expire.session, expire.time);
    expire_session_.run(expire.session, expire.time);
  }

  FolderLock lock_;
  Database database_;
  Statement add_session_{database_, "INSERT INTO sessions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?2)"};
  Statement add_head_{database_, "INSERT INTO heads VALUES (?, 0, 0)"};
  Statement find_head_{
      database_,
      "SELECT key, last, progress FROM sessions JOIN heads ON session = key WHERE id = ?"};
  Statement move_head_{database_, "UPDATE heads SET last = ?2, progress = ?3 WHERE session = ?1"};
  Statement add_entry_{database_, "INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"};
  Statement set_mark_{database_,
                      "INSERT INTO runs VALUES (?1, ?2, 1) ON CONFLICT DO UPDATE SET mark = ?2"};
  Statement touch_{database_, "UPDATE sessions SET used = ?2 WHERE id = ?1"};
  Statement expire_log_{database_, R"(
    WITH RECURSIVE chain (link) AS (
      SELECT last FROM sessions JOIN heads ON session = key WHERE id = ? AND used < ?
      UNION ALL SELECT previous FROM log JOIN chain ON position = link)
    DELETE FROM log WHERE position IN chain)"};
  Statement expire_head_{
      database_,
      "DELETE FROM heads WHERE session = (SELECT key FROM sessions WHERE id = ? AND used < ?)"};
  Statement expire_session_{database_, "DELETE FROM sessions WHERE id = ? AND used < ?"};
};

SessionInfo info_in(const Statement& row) {
  return {row.text(0),         row.integer(1),      row.text(2),
          row.integer(3) != 0, row.integer(4) != 0, row.text(5)};
}

Entry entry_in(const Statement& row, int first) {
  return {static_cast<Entry::Kind>(row.integer(first)), row.integer(first + 1),
          static_cast<Seat>(row.integer(first + 2)), row.integer(first + 3), row.text(first + 4)};
}

class SqliteStore final : public Store {
 public:
  SqliteStore(fs::path folder, std::unique_ptr<Writer> writer)
      : folder_(std::move(folder)),
        writer_(std::move(writer)),
        reader_(folder_ / file_name, Database::Access::read) {
    checked_version(reader_, folder_ / file_name);
  }

  void commit(std::span<const Write> writes) override {
    if (!writer_) throw StoreError("the store was opened for reading only");
    writer_->commit(writes);
  }

  std::optional<StoredSession> load(const std::string& id) override {
    const std::lock_guard lock(reading_);
    // While this statement stands on its row, the others read the same state of the database.
    Statement session(reader_,
                      "SELECT id, created, game, lockstep, secret_seed, header, last "
                      "FROM sessions JOIN heads ON session = key WHERE id = ?");
    if (!session.bind(id).next_row()) return std::nullopt;
    StoredSession stored{info_in(session)};

    std::string run_id;
    Statement log(reader_,
                  "SELECT kind, tick, seat, number, text, previous FROM log WHERE position = ?");
    for (std::int64_t position = session.integer(6); position > 0;) {
      if (!log.bind(position).next_row() || log.integer(5) >= position) {
        throw StoreError(fmt::format("the log of session {} is damaged", id));
      }
      const Entry& entry = stored.entries.emplace_back(entry_in(log, 0));
      if (entry.kind == Entry::Kind::start && run_id.empty()) run_id = entry.text;
      position = log.integer(5);
    }
    std::ranges::reverse(stored.entries);

    Statement run(reader_, "SELECT mark, live FROM runs WHERE id = ?");
    if (run.bind(run_id).next_row()) {
      stored.mark = run.integer(0);
      stored.run_is_live = run.integer(1) != 0 && (writer_ || FolderLock::is_held(folder_));
    }
    return stored;
  }

  std::vector<std::string> unused_since(std::int64_t time, int most) override {
    const std::lock_guard lock(reading_);
    std::vector<std::string> ids;
    Statement row(reader_, "SELECT id FROM sessions WHERE used < ? LIMIT ?");
    for (row.bind(time, most); row.next_row();) ids.push_back(row.text(0));
    return ids;
  }

  void list(const std::function<void(const SessionSummary&)>& visit) override {
    const std::lock_guard lock(reading_);
    Statement row(reader_, R"(
      SELECT id, created, game, lockstep, secret_seed, header, kind, tick, seat, number, text
      FROM sessions JOIN heads ON heads.session = key LEFT JOIN log ON position = progress
      ORDER BY key)");
    while (row.next_row()) {
      visit({info_in(row), row.is_null(6) ? std::nullopt : std::optional(entry_in(row, 6))});
    }
  }

 private:
  fs::path folder_;
  std::unique_ptr<Writer> writer_;
  std::mutex reading_;
  Database reader_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const fs::path& folder, Sync sync) {
  return std::make_unique<SqliteStore>(folder, std::make_unique<Writer>(folder, sync));
}

std::unique_ptr<Store> read_sqlite_store(const fs::path& folder) {
  if (!fs::exists(folder / file_name)) {
    throw StoreError("no sessions are stored in " + folder.string() +
                     "; name the server's folder with --data");
  }
  return std::make_unique<SqliteStore>(folder, nullptr);
}

}  // namespace gridstep::server
