#pragma once

#include <sqlite3.h>

#include <functional>
#include <mutex>

namespace gridstep::test {

/// While it lives, it reports what SQLite does to its files. A report is made on the thread that
/// does the thing, so it can hold that thread up. It must outlive the connections.
class WatchedFiles {
 public:
  enum class Event {
    commit_begins,
    checkpoint_begins,
    checkpoint_ends,
    wal_starts_over,
    wal_is_flushed,
    database_is_flushed
  };

  explicit WatchedFiles(std::function<void(Event)> report) : report_(std::move(report)) {
    self_ = this;
    watching_.zName = "watched";
    watching_.xOpen = open;
    sqlite3_vfs_register(&watching_, 1);
  }
  WatchedFiles(const WatchedFiles&) = delete;
  WatchedFiles& operator=(const WatchedFiles&) = delete;
  ~WatchedFiles() {
    sqlite3_vfs_unregister(&watching_);
    sqlite3_vfs_register(system_, 1);
  }

 private:
  struct Methods {
    const sqlite3_io_methods* real = nullptr;
    sqlite3_io_methods watching{};
  };

  static int open(sqlite3_vfs*, const char* name, sqlite3_file* file, int flags, int* out_flags) {
    const int status = self_->system_->xOpen(self_->system_, name, file, flags, out_flags);
    if (status != SQLITE_OK || (flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL)) == 0)
      return status;
    const bool is_wal = (flags & SQLITE_OPEN_WAL) != 0;
    Methods& methods = is_wal ? self_->wal_ : self_->database_;
    const std::lock_guard lock(self_->opening_);
    if (!methods.real) {
      methods = {file->pMethods, *file->pMethods};
      methods.watching.xSync = is_wal ? flush_wal : flush_database;
      methods.watching.xShmLock = lock_wal;
      if (is_wal) methods.watching.xWrite = write_wal;
    }
    file->pMethods = &methods.watching;
    return status;
  }

  // The slots are in sqlite.org/walformat.html.
  static int lock_wal(sqlite3_file* file, int slot, int count, int flags) {
    constexpr int write_slot = 0;
    constexpr int checkpoint_slot = 1;
    const int status = self_->database_.real->xShmLock(file, slot, count, flags);
    if (status != SQLITE_OK || count != 1) return status;
    const bool takes = (flags & SQLITE_SHM_LOCK) != 0;
    if (slot == write_slot && takes) self_->report_(Event::commit_begins);
    if (slot == checkpoint_slot)
      self_->report_(takes ? Event::checkpoint_begins : Event::checkpoint_ends);
    return status;
  }

  static int write_wal(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
    if (offset == 0) self_->report_(Event::wal_starts_over);
    return self_->wal_.real->xWrite(file, bytes, size, offset);
  }

  static int flush_wal(sqlite3_file* file, int flags) {
    self_->report_(Event::wal_is_flushed);
    return self_->wal_.real->xSync(file, flags);
  }

  static int flush_database(sqlite3_file* file, int flags) {
    self_->report_(Event::database_is_flushed);
    return self_->database_.real->xSync(file, flags);
  }

  static inline WatchedFiles* self_ = nullptr;
  std::function<void(Event)> report_;
  sqlite3_vfs* system_ = sqlite3_vfs_find(nullptr);
  sqlite3_vfs watching_ = *system_;
  std::mutex opening_;
  Methods database_;
  Methods wal_;
};

}  // namespace gridstep::test
