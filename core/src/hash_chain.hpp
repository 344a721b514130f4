#pragma once

#include <cstdint>

#include "gridstep/frame.hpp"

namespace gridstep {

/// XXH3-64 over the hash before and one frame. Numbers go in as 8 bytes, little-endian, and names
/// as text, so the result depends on no compiler, enum order or wire format.
class HashChain {
 public:
  /// `with_sight` also covers who sees what.
  Hash fold(const Frame& frame, std::uint64_t words_drawn, bool with_sight = false);
  Hash last() const { return last_; }

 private:
  Hash last_ = 0;
};

}  // namespace gridstep
