#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace gridstep::lua {

/// `malloc` for one state. The collector frees small blocks by the hundred, and Lua soon asks for
/// their like, so they are kept until `release`.
class BlockCache {
 public:
  BlockCache() = default;
  BlockCache(const BlockCache&) = delete;
  BlockCache& operator=(const BlockCache&) = delete;
  ~BlockCache() { release(); }

  /// As `realloc`, for a size above 0.
  void* resize(void* block, std::size_t old_size, std::size_t size) {
    if (std::max(old_size, size) > largest) return std::realloc(block, room_for(size));
    void* const other = take(size);
    if (!block || !other) return other;
    std::memcpy(other, block, std::min(old_size, size));
    free(block, old_size);
    return other;
  }

  void free(void* block, std::size_t size) {
    if (size > largest || count_ == most_blocks) return std::free(block);
    void*& first = lists_[list_for(size)];
    *static_cast<void**>(block) = std::exchange(first, block);
    ++count_;
  }

  void release() {
    if (std::exchange(count_, 0) == 0) return;
    for (void*& first : lists_) {
      while (first) std::free(std::exchange(first, *static_cast<void**>(first)));
    }
  }

 private:
  static constexpr std::size_t largest = 264;
  static constexpr int most_blocks = 256;

  // The sizes that glibc gives with nothing to spare: 8, 24, 40 and so on.
  static std::size_t list_for(std::size_t size) { return (size + 7) / 16; }
  static std::size_t room_for(std::size_t size) { return list_for(size) * 16 + 8; }

  void* take(std::size_t size) {
    void*& first = lists_[list_for(size)];
    if (!first) return std::malloc(room_for(size));
    --count_;
    return std::exchange(first, *static_cast<void**>(first));
  }

  /// Each block begins with the address of the next.
  std::array<void*, largest / 16 + 1> lists_{};
  int count_ = 0;
};

}  // namespace gridstep::lua
