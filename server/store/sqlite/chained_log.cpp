#include "server/store/sqlite/chained_log.hpp"

#include <algorithm>
#include <utility>

namespace gridstep::server::sqlite {

ChainedLog::ChainedLog(Reader& reader, Reader::Opened session)
    : reader_(reader), session_(std::move(session)), unwalked_(session_.last) {}

std::optional<std::span<const Entry>> ChainedLog::next_page() {
  if (unwalked_ > 0) walk_back();
  if (unwalked_ > 0) return std::span<const Entry>();
  if (pages_given_ == page_ends_.size()) return std::nullopt;

  const std::int64_t end = page_ends_[page_ends_.size() - 1 - pages_given_];
  if (!pages_.contains(end)) read_page(end);
  ++pages_given_;
  return pages_.at(end);
}

void ChainedLog::walk_back() {
  const std::int64_t before = read_page(unwalked_);
  if (!last_run_) {
    const std::vector<Entry>& page = pages_.at(unwalked_);
    const auto start =
        std::ranges::find(page.rbegin(), page.rend(), Entry::Kind::start, &Entry::kind);
    if (start != page.rend()) last_run_ = reader_.run(session_, start->text);
  }
  page_ends_.push_back(std::exchange(unwalked_, before));
}

// The newest page makes room, since each pass begins with the oldest.
std::int64_t ChainedLog::read_page(std::int64_t end) {
  std::vector<Entry> page;
  if (pages_.size() >= most_pages_) page = std::move(pages_.extract(--pages_.end()).mapped());
  const std::int64_t before = reader_.read_page(session_, end, page);
  pages_[end] = std::move(page);
  return before;
}

}  // namespace gridstep::server::sqlite
