#include "stack/tables.hpp"

#include <algorithm>
#include <array>

#include "stack/stack.hpp"

namespace gridstep::stack {
namespace {

// From speed 1.
constexpr std::array<int, top_speed> ticks_per_row{
    942, 890, 838, 790, 755, 695, 649, 604, 570, 515, 474, 444, 394, 370, 347, 325, 306,
    289, 271, 256, 240, 227, 213, 201, 189, 178, 169, 158, 148, 138, 129, 120, 112, 105,
    99,  92,  86,  82,  77,  73,  69,  66,  62,  59,  56,  54,  52,  50,  48,  47};

// From four blocks.
constexpr std::array combo_bonus{20,  30,  50,  60,  70,  80,   100,  140,  170,
                                 210, 250, 290, 340, 390, 440,  490,  550,  610,
                                 680, 750, 820, 900, 980, 1060, 1150, 1240, 1330};
// From a chain of two.
constexpr std::array chain_bonus{50, 80, 150, 300, 400, 500, 700, 900, 1100, 1300, 1500, 1800};

// In the table of widths, this stands for a whole row, however wide the board.
constexpr int full = 6;
constexpr int tallest_slab = 12;

std::vector<int> combo_widths(int blocks) {
  if (blocks < smallest_combo) return {};
  if (blocks <= 7) return {blocks - 1};
  if (blocks == 8) return {3, 4};
  if (blocks == 9) return {4, 4};
  if (blocks == 10) return {5, 5};
  if (blocks == 11) return {5, full};
  if (blocks == 12) return {full, full};
  if (blocks == 13) return {full, full, full};
  if (blocks < 20) return {full, full, full, full};
  std::vector<int> rows(blocks < 27 ? 6 : 8, full);
  return rows;
}

}  // namespace

int rise_rate(int speed) {
  if (speed == 0) return 0;
  const int ticks = ticks_per_row.at(static_cast<std::size_t>(speed - 1));
  return (whole_row + ticks - 1) / ticks;
}

int combo_points(int blocks) {
  if (blocks < smallest_combo) return 0;
  const auto index = static_cast<std::size_t>(blocks - smallest_combo);
  return combo_bonus.at(std::min(index, combo_bonus.size() - 1));
}

int chain_points(int length) {
  const int index = length - 2;
  if (index < 0 || index >= std::ssize(chain_bonus)) return 0;
  return chain_bonus.at(static_cast<std::size_t>(index));
}

std::vector<Size> combo_garbage(int blocks, int width) {
  std::vector<Size> slabs;
  for (const int listed : combo_widths(blocks)) {
    slabs.push_back({listed == full ? width : std::min(listed, width), 1});
  }
  return slabs;
}

Size chain_garbage(int length, int width) {
  return {width, std::min(length - 1, tallest_slab)};
}

}  // namespace gridstep::stack
