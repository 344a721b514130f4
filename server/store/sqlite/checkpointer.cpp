#include "server/store/sqlite/checkpointer.hpp"

#include <spdlog/spdlog.h>

#include <condition_variable>
#include <mutex>

#include "server/store/sqlite/schema.hpp"
#include "server/store/store.hpp"

namespace gridstep::server::sqlite {
namespace {

// The write-ahead log starts over only if a commit finds all of it moved. Commits go on during the
// first pass, so a second and a third, which are short, take what they added.
void checkpoint(Database& database) {
  try {
    for (int pass = 0; pass < 3; ++pass) database.execute("PRAGMA wal_checkpoint(PASSIVE)");
  } catch (const StoreError& error) {
    spdlog::warn("can't checkpoint the store: {}", error.what());
  }
}

}  // namespace

std::jthread start_checkpointer(const std::filesystem::path& folder) {
  return std::jthread([database =
                           open_for_writing(folder, false)](const std::stop_token& stop) mutable {
    constexpr std::chrono::seconds period(5);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never_notified;
    while (!never_notified.wait_for(lock, stop, period, [&] { return stop.stop_requested(); })) {
      checkpoint(database);
    }
  });
}

}  // namespace gridstep::server::sqlite
