#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "gridstep/frame.hpp"

namespace gridstep {

/// XXH3-64 over the hash before and one frame. Numbers go in as 8 bytes, little-endian, and names
/// as text, so the result depends on no compiler, enum order or wire format.
class HashChain {
 public:
  Hash fold(const Frame& frame, std::uint64_t words_drawn);
  Hash last() const { return last_; }

 private:
  /// Room for `count` more bytes.
  char* extend(std::size_t count);
  void add(std::int64_t number);
  void add(std::string_view text);
  void add(const std::optional<Cell>& cell);
  void add(const Values& values);
  void add(const Event& event);
  void add(const InputStatus& input);

  Hash last_ = 0;
  std::string bytes_;
  std::size_t used_ = 0;
};

}  // namespace gridstep
