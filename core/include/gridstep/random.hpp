#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace gridstep {

/// ChaCha20's key stream: the same on every machine, and players can't predict it from what they
/// have seen. Draw once per statement, since C++ leaves the order of arguments open.
class Random {
 public:
  using Key = std::array<std::uint32_t, 8>;

  /// Keyed from the XXH3-128 of the text.
  explicit Random(std::string_view seed);
  explicit Random(const Key& key) : key_(key) {}

  std::uint32_t word();
  /// From 0 to `count - 1`, without bias.
  int below(int count);
  /// From `min` to `max`, both included.
  int between(int min, int max) { return min + below(max - min + 1); }

  template <class List>
  auto pick(const List& list) {
    return list[static_cast<std::size_t>(below(static_cast<int>(list.size())))];
  }

  template <class List>
  void shuffle(List& list) {
    for (std::size_t left = list.size(); left > 1; --left) {
      const auto chosen = static_cast<std::size_t>(below(static_cast<int>(left)));
      std::swap(list[left - 1], list[chosen]);
    }
  }

  /// A stream of its own. Give each seat a copy of one fork, and all are dealt the same pieces.
  Random fork();

  std::uint64_t words_drawn() const { return drawn_; }

 private:
  Key key_{};
  std::array<std::uint32_t, 16> block_{};
  std::uint64_t drawn_ = 0;
};

}  // namespace gridstep
