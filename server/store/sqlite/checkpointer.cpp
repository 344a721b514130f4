#include "server/store/sqlite/checkpointer.hpp"

#include <spdlog/spdlog.h>

#include "server/store/sqlite/schema.hpp"

namespace gridstep::server::sqlite {
namespace {

// What a loss of power may take, with `Sync::normal`.
constexpr std::chrono::seconds period(5);
// Commits wait while these are copied.
constexpr std::int64_t most_pages = 2000;
// Longer than a tick.
constexpr std::chrono::milliseconds quiet_time(50);

}  // namespace

Checkpointer::Checkpointer(const std::filesystem::path& folder, Writer& writer, Reader& reader)
    : writer_(writer),
      reader_(reader),
      files_(open_for_reading(folder)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Checkpointer::run(const std::stop_token& stop) {
  WalGrowth& growth = writer_.wal_growth();
  std::int64_t seen = 0;
  for (bool all_copied = true;;) {
    const std::int64_t written = growth.await(seen + most_pages, period, stop);
    if (stop.stop_requested()) return;
    if (written == seen && all_copied) continue;
    seen = written;
    try {
      all_copied = checkpoint(stop);
    } catch (const StoreError& error) {
      all_copied = false;
      files_.roll_back();
      spdlog::warn("can't checkpoint the store: {}", error.what());
    }
  }
}

bool Checkpointer::checkpoint(const std::stop_token& stop) {
  // 1. Flush the log. The snapshot keeps the next step to what has been flushed.
  files_.execute("BEGIN; SELECT count(*) FROM sqlite_schema");
  files_.flush(Database::File::wal);

  // 2. Copy that, just after a commit. The next is then furthest away, and a checkpoint that stops
  // short of the log's end doesn't flush the database.
  WalGrowth& growth = writer_.wal_growth();
  growth.await(growth.pages() + 1, quiet_time, stop);
  writer_.checkpoint();
  files_.roll_back();

  // 3. Flush the copies, and what has been committed meanwhile.
  files_.flush(Database::File::main);
  files_.flush(Database::File::wal);

  // 4. Copy the rest, so that the next commit starts the log over. Any snapshot would prevent that.
  const auto no_snapshots = reader_.hold();
  return writer_.checkpoint() && writer_.scrub();
}

}  // namespace gridstep::server::sqlite
