// What SQLite does to its files under constant commits. The deadline only keeps a failure from
// hanging.
#include <atomic>
#include <thread>

#include "server/store/sqlite/database.hpp"
#include "store/fixtures.hpp"
#include "store/watched_files.hpp"

namespace gridstep::test {
namespace {

using namespace std::chrono_literals;
using Event = WatchedFiles::Event;
using Clock = std::chrono::steady_clock;

class Checkpoints : public testing::Test {
 protected:
  Checkpoints() {
    store->commit(Writes{session("a"), session("read"), check("read", 1)});
    is_open_ = true;
  }
  ~Checkpoints() override { is_open_ = false; }

  bool is_late() const { return Clock::now() > deadline_; }

  void commit_until(const std::function<bool()>& done) {
    const Append entry{"a", {.kind = Kind::command, .text = std::string(20'000, 'x')}};
    for (; !done(); ++commits) {
      ASSERT_FALSE(is_late());
      store->commit(Writes{entry});
      std::this_thread::sleep_for(200us);
    }
  }

  std::string file() const { return folder_.path() + "/sessions.sqlite"; }

  std::atomic<int> commits = 0;
  std::atomic<bool> is_checkpointing = false;
  std::atomic<int> commits_in_checkpoints = 0;
  std::atomic<int> background_checkpoints = 0;
  std::atomic<int> restarts = 0;
  std::atomic<int> wal_flushes = 0;
  /// Those that lasted until there had been more commits.
  std::atomic<int> slow_wal_flushes = 0;
  std::atomic<int> slow_database_flushes = 0;
  std::atomic<bool> checkpoints_are_slow = false;
  std::atomic<bool> flushes_are_slow = false;

 private:
  void note(Event event) {
    if (!is_open_) return;
    if (event == Event::commit_begins && is_checkpointing) ++commits_in_checkpoints;
    if (event == Event::checkpoint_ends) is_checkpointing = false;
    if (event == Event::checkpoint_begins) {
      is_checkpointing = true;
      if (std::this_thread::get_id() != committer_) ++background_checkpoints;
      if (checkpoints_are_slow) std::this_thread::sleep_for(30ms);
    }
    if (event == Event::wal_starts_over) ++restarts;
    if (event == Event::wal_is_flushed) flush(slow_wal_flushes), ++wal_flushes;
    if (event == Event::database_is_flushed) flush(slow_database_flushes);
  }

  void flush(std::atomic<int>& slow_flushes) {
    if (is_checkpointing || std::this_thread::get_id() == committer_) return;
    for (const int goal = commits + 10; commits < goal; std::this_thread::sleep_for(1ms)) {
      if (!flushes_are_slow || !is_open_ || is_late()) return;
    }
    ++slow_flushes;
  }

  Clock::time_point deadline_ = Clock::now() + 120s;
  std::thread::id committer_ = std::this_thread::get_id();
  std::atomic<bool> is_open_ = false;
  cli::ScratchFolder folder_{"store"};
  WatchedFiles files_{[this](Event event) { note(event); }};

 protected:
  std::unique_ptr<Store> store = open_sqlite_store(folder_.path());
};

// SQLite before 3.51.3 loses commits if one starts the log over while a checkpoint begins.
TEST_F(Checkpoints, NeverOverlapACommit) {
  checkpoints_are_slow = true;
  commit_until([&] { return background_checkpoints >= 6 || commits_in_checkpoints > 0; });
  EXPECT_EQ(commits_in_checkpoints, 0);
  EXPECT_EQ(std::ssize(read(*store, "a").entries), commits);
}

TEST_F(Checkpoints, LetCommitsGoOnWhileTheDiskIsFlushed) {
  flushes_are_slow = true;
  commit_until([&] { return restarts >= 1; });
  EXPECT_GT(slow_wal_flushes, 0);
  EXPECT_GT(slow_database_flushes, 0);
}

TEST_F(Checkpoints, StartTheLogOverUnderConstantReading) {
  store->commit(Writes(StoredLog::page_entries / 2, check("read", 1)));
  const std::jthread reader([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) read(*store, "read");
  });
  commit_until([&] { return restarts >= 3; });
}

TEST_F(Checkpoints, FlushTheLogBehindAnotherProgramsSnapshotAndCatchUpAfterIt) {
  sqlite::Database backup(file(), sqlite::Database::Access::read);
  backup.execute("BEGIN; SELECT count(*) FROM log");
  commit_until([&] { return wal_flushes >= 6; });
  EXPECT_EQ(restarts, 0);
  backup.roll_back();
  commit_until([&] { return restarts >= 1; });
  EXPECT_EQ(std::ssize(read(*store, "a").entries), commits);
}

TEST_F(Checkpoints, FlushACommitThatNoOtherFollows) {
  while (wal_flushes == 0 && !is_late()) std::this_thread::sleep_for(10ms);
  EXPECT_GT(wal_flushes, 0);
}

}  // namespace
}  // namespace gridstep::test
