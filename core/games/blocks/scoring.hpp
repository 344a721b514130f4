#pragma once

#include <cstdint>

#include "blocks/well.hpp"

namespace gridstep::blocks {

/// What a shape did when it locked.
struct Clear {
  int lines = 0;
  Spin spin = Spin::none;
  /// It leaves the well empty.
  bool perfect = false;
};

struct Award {
  /// Still to be multiplied by the level.
  std::int64_t points = 0;
  /// Rows of garbage for the opponent.
  int attack = 0;
  /// How many shapes in a row cleared lines before this one did.
  int combo = 0;
  bool back_to_back = false;
};

/// Scores each lock, in the light of those before it.
class Scoring {
 public:
  Award award(const Clear& clear);

 private:
  int clears_in_a_row_ = 0;
  bool last_was_difficult_ = false;
};

}  // namespace gridstep::blocks
