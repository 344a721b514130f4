#pragma once

#include <gtest/gtest.h>

#include <typeinfo>

#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "store/scratch_postgres.hpp"

namespace gridstep::test {

using namespace server;
using Kind = Entry::Kind;
using Writes = std::vector<Write>;

inline SessionInfo session(std::string id) {
  return {std::move(id), 1'700'000'000, "match3", false, true, "{}"};
}
inline const std::int64_t later = session("").created + 10;

inline Append check(std::string id, Tick tick) {
  return {std::move(id), {.kind = Kind::check, .tick = tick}};
}
inline Append start(std::string id, std::string run) {
  return {std::move(id), {.kind = Kind::start, .text = std::move(run)}};
}

struct WholeLog {
  SessionInfo info;
  std::vector<Entry> entries;
  StoredLog::Run run;

  std::vector<Tick> ticks() const {
    std::vector<Tick> ticks;
    ticks.reserve(entries.size());
    for (const Entry& entry : entries) ticks.push_back(entry.tick);
    return ticks;
  }
};

inline WholeLog read(StoredLog& log) {
  WholeLog whole{log.info()};
  while (const auto page = log.next_page()) {
    whole.entries.insert(whole.entries.end(), page->begin(), page->end());
  }
  whole.run = log.last_run();
  return whole;
}

inline WholeLog read(Store& store, const std::string& id) {
  const std::unique_ptr<StoredLog> log = store.open(id);
  if (!log) throw std::runtime_error("there is no session " + id);
  return read(*log);
}

inline std::vector<Tick> ticks_of(Store& store, const std::string& id) {
  return read(store, id).ticks();
}

/// What `work` throws, which must be exactly an `Error`.
template <class Error = StoreError>
std::string failure_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    EXPECT_TRUE(typeid(error) == typeid(Error)) << error.what();
    return error.what();
  }
  return "no failure";
}

inline std::unique_ptr<SharedStore> open_node(const std::string& url, std::int64_t id) {
  std::unique_ptr<SharedStore> store = open_postgres_store(url);
  store->begin_lease({id, "node" + std::to_string(id) + ":80", "secret"});
  store->commit(Writes{Mark{"idle", 0}});
  return store;
}

class EveryStore : public testing::TestWithParam<std::string> {
 protected:
  EveryStore() : url_(GetParam() == "postgres" ? ScratchPostgres::emptied() : "") { restart(); }

  Store& store() { return *store_; }
  std::unique_ptr<Store> reader() const {
    return url_.empty() ? read_sqlite_store(folder_.path()) : read_postgres_store(url_);
  }
  void restart() {
    if (auto* shared = dynamic_cast<SharedStore*>(store_.get())) shared->end_lease();
    store_.reset();
    store_ = url_.empty() ? open_sqlite_store(folder_.path()) : open_node(url_, ++lives_);
  }
  void take_over(const std::string& id) {
    if (auto* shared = dynamic_cast<SharedStore*>(store_.get())) shared->claim(id);
  }

 private:
  cli::ScratchFolder folder_{"store"};
  std::string url_;
  std::int64_t lives_ = 0;
  std::unique_ptr<Store> store_;
};

}  // namespace gridstep::test
