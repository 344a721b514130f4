#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "server/store/store.hpp"

struct sqlite3;
struct sqlite3_stmt;

// Just enough of SQLite's C interface, with ownership and errors in C++ terms.
namespace gridstep::server::sqlite {

class WalGrowth;

/// SQLite has read something from the file that makes no sense.
class Corrupt : public StoreError {
 public:
  using StoreError::StoreError;
};

class Database {
 public:
  enum class Access { read, write };
  enum class File { main, wal };

  Database(const std::filesystem::path& file, Access access);

  void execute(const char* sql);
  /// By the last statement.
  int changed_rows() const;
  /// Ends the transaction, if one is open, and every statement.
  void roll_back() noexcept;
  /// Waits until the file is on the disk, whichever connection wrote to it. It takes no lock.
  void flush(File file);
  /// Reports each commit, in place of SQLite's automatic checkpoints.
  void report_commits_to(WalGrowth& growth);

 private:
  friend class Statement;

  [[noreturn]] void fail() const;

  std::string file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

class Statement {
 public:
  Statement(Database& database, const char* sql);

  /// Starts the statement anew. Text is not copied: it must outlive the calls to `next_row`.
  template <class... Arguments>
  Statement& bind(const Arguments&... arguments) {
    reset();
    [[maybe_unused]] int index = 0;
    (bind_one(++index, arguments), ...);
    return *this;
  }
  bool next_row();
  /// Lets go of the row that it stands on.
  void reset();

  template <class... Arguments>
  void run(const Arguments&... arguments) {
    bind(arguments...).next_row();
  }

  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  std::string text(int column) const;

 private:
  void bind_one(int index, std::int64_t value);
  void bind_one(int index, const std::string& value);

  Database& database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

}  // namespace gridstep::server::sqlite
