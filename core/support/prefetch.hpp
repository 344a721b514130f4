#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace gridstep {

/// Asks the processor to load these bytes, and doesn't wait for them. A large board's are cut
/// short.
inline void prefetch(const void* start, std::size_t bytes) {
  constexpr std::size_t line = 64;
  constexpr std::size_t most = 2048;
  const char* const first = static_cast<const char*>(start);
  bytes = std::min(bytes, most);
  for (std::size_t offset = 0; offset < bytes; offset += line) __builtin_prefetch(first + offset);
  if (bytes > 0) __builtin_prefetch(first + bytes - 1);
  // g++ drops calls to a function that does nothing else.
  __asm__ volatile("");
}

template <class Item>
void prefetch(const std::vector<Item>& items) {
  prefetch(items.data(), items.size() * sizeof(Item));
}

}  // namespace gridstep
