#include "server/store/sqlite/sqlite_store.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "server/store/sqlite/schema.hpp"
#include "server/store/sqlite/writer.hpp"

namespace gridstep::server {
namespace {

namespace fs = std::filesystem;
using sqlite::Statement;
using sqlite::Writer;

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
        reader_(sqlite::open_for_reading(folder_)) {}

  void commit(std::span<const Write> writes) override {
    if (!writer_) throw StoreError("the store was opened for reading only");
    writer_->commit(writes);
  }

  std::optional<StoredSession> load(const std::string& id) override {
    const std::lock_guard lock(reading_);
    // While this statement stands on its row, the others read the same state of the database.
    Statement session(reader_, R"(
      SELECT id, created, game, lockstep, secret_seed, header, coalesce(
        (SELECT position FROM tail WHERE session = key ORDER BY position DESC LIMIT 1),
        (SELECT last FROM heads WHERE session = key))
      FROM sessions WHERE id = ?)");
    if (!session.bind(id).next_row()) return std::nullopt;
    StoredSession stored{info_in(session), entries_up_to(session.integer(6), id)};

    const auto start = std::ranges::find(stored.entries.rbegin(), stored.entries.rend(),
                                         Entry::Kind::start, &Entry::kind);
    Statement run(reader_, "SELECT mark, live FROM runs WHERE id = ?");
    if (start != stored.entries.rend() && run.bind(start->text).next_row()) {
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
      FROM sessions
        LEFT JOIN heads ON heads.session = key
        LEFT JOIN tail_heads AS newer ON newer.session = key
        LEFT JOIN log ON position = coalesce(nullif(newer.progress, 0), heads.progress)
      ORDER BY key)");
    while (row.next_row()) {
      visit({info_in(row), row.is_null(6) ? std::nullopt : std::optional(entry_in(row, 6))});
    }
  }

 private:
  // The query walks the log backward. It starts anew only where other sessions' entries lie
  // between, since a step costs far less than a search.
  std::vector<Entry> entries_up_to(std::int64_t position, const std::string& id) {
    Statement log(reader_, R"(
      SELECT kind, tick, seat, number, text, previous, position FROM log
      WHERE position <= ? ORDER BY position DESC)");
    std::vector<Entry> entries;
    for (bool adjacent = false; position > 0;) {
      if (!adjacent) log.bind(position);
      if (!log.next_row() || log.integer(6) != position || log.integer(5) >= position) {
        throw StoreError("the log of session " + id + " is damaged");
      }
      entries.push_back(entry_in(log, 0));
      const std::int64_t previous = log.integer(5);
      adjacent = previous + 1 == std::exchange(position, previous);
    }
    std::ranges::reverse(entries);
    return entries;
  }

  fs::path folder_;
  std::unique_ptr<Writer> writer_;
  std::mutex reading_;
  sqlite::Database reader_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const fs::path& folder, Sync sync) {
  return std::make_unique<SqliteStore>(folder, std::make_unique<Writer>(folder, sync));
}

std::unique_ptr<Store> read_sqlite_store(const fs::path& folder) {
  return std::make_unique<SqliteStore>(folder, nullptr);
}

}  // namespace gridstep::server
