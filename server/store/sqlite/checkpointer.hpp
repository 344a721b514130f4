#pragma once

#include <filesystem>
#include <thread>

#include "server/store/sqlite/database.hpp"
#include "server/store/sqlite/reader.hpp"
#include "server/store/sqlite/writer.hpp"

namespace gridstep::server::sqlite {

/// A thread that moves the write-ahead log into the database, every few seconds or megabytes.
///
/// SQLite before 3.51.3 can corrupt a database if one connection checkpoints while another commits.
/// So only the writer's connection checkpoints, between two commits. Commits must not wait long for
/// the disk, so this thread flushes the files beforehand. What a crash leaves doesn't rest on that:
/// SQLite still makes all of its own flushes, and finds little to do.
class Checkpointer {
 public:
  Checkpointer(const std::filesystem::path& folder, Writer& writer, Reader& reader);

 private:
  void run(const std::stop_token& stop);
  /// False if another program's snapshot was in the way.
  bool checkpoint(const std::stop_token& stop);

  Writer& writer_;
  Reader& reader_;
  /// It can't write, so it can't checkpoint, not even when it closes.
  Database files_;
  std::jthread thread_;
};

}  // namespace gridstep::server::sqlite
