#pragma once

#include <map>
#include <vector>

#include "server/store/sqlite/reader.hpp"

namespace gridstep::server::sqlite {

/// Each entry points to the one before it. So the log is first walked back to its start, to learn
/// where the pages end, and then those are read in their order.
class ChainedLog final : public StoredLog {
 public:
  ChainedLog(Reader& reader, Reader::Opened session);

  const SessionInfo& info() const override { return session_.info; }
  std::optional<std::span<const Entry>> next_page() override;
  void rewind() override { pages_given_ = 0; }
  void allow_pages(std::size_t count) override { most_pages_ = count; }
  Run last_run() const override { return last_run_.value_or(Run()); }

 private:
  void walk_back();
  /// Gives the position before the page.
  std::int64_t read_page(std::int64_t end);

  Reader& reader_;
  Reader::Opened session_;
  /// Where the walk goes on; 0 once it has reached the start.
  std::int64_t unwalked_;
  /// Newest first.
  std::vector<std::int64_t> page_ends_;
  std::size_t pages_given_ = 0;
  /// By their ends.
  std::map<std::int64_t, std::vector<Entry>> pages_;
  std::size_t most_pages_ = 1;
  std::optional<Run> last_run_;
};

}  // namespace gridstep::server::sqlite
