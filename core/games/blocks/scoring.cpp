#include "blocks/scoring.hpp"

#include <algorithm>
#include <utility>

namespace gridstep::blocks {
namespace {

struct Worth {
  int points = 0;
  int attack = 0;
};

// By spin, then lines. No T can fill the places that are left out.
constexpr std::array<std::array<Worth, 5>, 3> worths{{
    {{{0, 0}, {100, 0}, {300, 1}, {500, 2}, {800, 4}}},
    {{{100, 0}, {200, 0}, {400, 1}}},
    {{{400, 0}, {800, 2}, {1200, 4}, {1600, 6}}},
}};

constexpr std::int64_t combo_points = 50;
constexpr std::array combo_attacks{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};

constexpr std::array perfect_points{0, 800, 1200, 1800, 2000};
constexpr int perfect_back_to_back_points = 3200;
constexpr int perfect_attack = 10;

}  // namespace

Award Scoring::award(const Clear& clear) {
  const auto lines = static_cast<std::size_t>(clear.lines);
  const Worth worth = worths.at(static_cast<std::size_t>(clear.spin)).at(lines);
  Award award{.points = worth.points, .attack = worth.attack};
  if (lines == 0) {
    clears_in_a_row_ = 0;
    return award;
  }

  const bool difficult = lines == 4 || clear.spin != Spin::none;
  award.back_to_back = std::exchange(last_was_difficult_, difficult) && difficult;
  if (award.back_to_back) {
    award.points += worth.points / 2;
    ++award.attack;
  }

  award.combo = clears_in_a_row_++;
  award.points += combo_points * award.combo;
  award.attack +=
      combo_attacks.at(std::min(static_cast<std::size_t>(award.combo), combo_attacks.size() - 1));

  if (clear.perfect) {
    award.points +=
        award.back_to_back && lines == 4 ? perfect_back_to_back_points : perfect_points.at(lines);
    award.attack = perfect_attack;
  }
  return award;
}

}  // namespace gridstep::blocks
