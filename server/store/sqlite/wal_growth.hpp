#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <stop_token>

namespace gridstep::server::sqlite {

/// Counts the pages that commits have written to the write-ahead log, for one other thread.
class WalGrowth {
 public:
  /// After each commit, with the log's length in pages.
  void note(int length) {
    const std::lock_guard lock(mutex_);
    const bool started_over = length <= length_;
    pages_ += started_over ? length : length - length_;
    length_ = length;
    if (pages_ >= awaited_) reached_.notify_one();
  }

  std::int64_t pages() const {
    const std::lock_guard lock(mutex_);
    return pages_;
  }

  /// Waits until the count has reached `pages`, or for `longest`. Gives the count.
  std::int64_t await(std::int64_t pages, std::chrono::milliseconds longest,
                     const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    awaited_ = pages;
    reached_.wait_for(lock, stop, longest, [&] { return pages_ >= pages; });
    return pages_;
  }

 private:
  mutable std::mutex mutex_;
  std::condition_variable_any reached_;
  int length_ = 0;
  std::int64_t pages_ = 0;
  std::int64_t awaited_ = 0;
};

}  // namespace gridstep::server::sqlite
