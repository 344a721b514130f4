#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <unordered_map>
#include <utility>

namespace gridstep::server::sqlite {

/// Where the sessions' newest entries lie in the log's tail, which the database has no index of.
/// The writer fills it after each commit, and readers on any thread ask it.
class TailIndex {
 public:
  struct Place {
    std::int64_t session = 0;
    std::int64_t position = 0;
  };

  /// Up to position `known_up_to`, the session's last entry is `last` or the one in `heads`.
  struct Hint {
    std::int64_t known_up_to = 0;
    std::int64_t last = 0;
  };

  /// `added` is what a commit wrote. The tail begins after `indexed`.
  void note_commit(std::span<const Place> added, std::int64_t last_position, std::int64_t indexed) {
    const std::lock_guard lock(mutex_);
    known_up_to_ = last_position;
    for (const Place& place : added) last_[place.session] = place.position;
    if (std::exchange(indexed_, indexed) == indexed) return;
    std::erase_if(last_, [indexed](const auto& entry) { return entry.second <= indexed; });
  }

  std::int64_t known_up_to() const {
    const std::lock_guard lock(mutex_);
    return known_up_to_;
  }

  /// It holds for any state of the database that is read afterwards.
  Hint hint_for(std::int64_t session) const {
    const std::lock_guard lock(mutex_);
    const auto found = last_.find(session);
    return {known_up_to_, found == last_.end() ? 0 : found->second};
  }

 private:
  mutable std::mutex mutex_;
  std::int64_t known_up_to_ = 0;
  std::int64_t indexed_ = 0;
  std::unordered_map<std::int64_t, std::int64_t> last_;
};

}  // namespace gridstep::server::sqlite
