#include "server/store/sqlite/sqlite_store.hpp"

#include <utility>

#include "server/store/sqlite/chained_log.hpp"
#include "server/store/sqlite/checkpointer.hpp"
#include "server/store/sqlite/reader.hpp"
#include "server/store/sqlite/writer.hpp"

namespace gridstep::server {
namespace {

namespace fs = std::filesystem;
using sqlite::Writer;

class SqliteStore final : public Store {
 public:
  SqliteStore(const fs::path& folder, std::unique_ptr<Writer> writer)
      : writer_(std::move(writer)), reader_(folder, writer_ ? &writer_->tail() : nullptr) {
    if (writer_) checkpointer_.emplace(folder, *writer_, reader_);
  }

  void commit(std::span<const Write> writes) override {
    if (!writer_) throw StoreError("the store was opened for reading only");
    writer_->commit(writes);
  }

  std::unique_ptr<StoredLog> open(const std::string& id) override {
    std::optional<sqlite::Reader::Opened> session = reader_.open(id);
    if (!session) return nullptr;
    return std::make_unique<sqlite::ChainedLog>(reader_, std::move(*session));
  }

  std::vector<std::string> unused_since(std::int64_t time, int most) override {
    return reader_.unused_since(time, most);
  }

  void list(const std::function<void(const SessionSummary&)>& visit) override {
    reader_.list(visit);
  }

 private:
  std::unique_ptr<Writer> writer_;
  sqlite::Reader reader_;
  std::optional<sqlite::Checkpointer> checkpointer_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const fs::path& folder, Sync sync) {
  return std::make_unique<SqliteStore>(folder, std::make_unique<Writer>(folder, sync));
}

std::unique_ptr<Store> read_sqlite_store(const fs::path& folder) {
  return std::make_unique<SqliteStore>(folder, nullptr);
}

}  // namespace gridstep::server
