#include "blocks/blocks.hpp"

namespace gridstep::blocks {
namespace {

std::vector<Look::Skin> skins() {
  using enum Look::Shape;
  return {
      {.shape = fill},
      {.piece = "T", .colour = 0x9f5cf0, .mark = triangle, .icon = {".*.", "***"}},
      {.piece = "S", .colour = 0x2fb763, .mark = diamond, .icon = {".**", "**."}},
      {.piece = "O", .colour = 0xe8b41c, .mark = square, .icon = {"**", "**"}},
      {.piece = "L", .colour = 0xf57a22, .mark = star, .icon = {"..*", "***"}},
      {.piece = "I", .colour = 0x1fb9cf, .mark = circle, .icon = {"****"}},
      {.piece = "Z", .colour = 0xe63f55, .mark = cross, .icon = {"**.", ".**"}},
      {.piece = "J", .colour = 0x3f74f0, .mark = hexagon, .icon = {"*..", "***"}},
      {.piece = "garbage", .colour = 0x646c8a},
      {.piece = "ghost", .colour = 0x8d96c3, .shape = outline, .depth = -1},
  };
}

std::vector<Look::Control> controls() {
  using enum Look::Gesture;
  const auto kind = [](const char* name) { return Values{{"kind", name}}; };
  constexpr Look::Repeat timed = Look::Repeat::timed;
  return {
      {"Left", kind("left"), {"ArrowLeft", "KeyA"}, swipe_left, "←", timed},
      {"Right", kind("right"), {"ArrowRight", "KeyD"}, swipe_right, "→", timed},
      {"Soft drop", kind("soft_drop"), {"ArrowDown", "KeyS"}, swipe_down, "↓", timed, 3, 3},
      {"Hard drop", kind("hard_drop"), {"Space"}, swipe_up, "Drop"},
      {"Hold", kind("hold"), {"KeyC", "ShiftLeft"}, none, "Hold"},
      {"Turn left", kind("rotate_ccw"), {"KeyZ"}, none, "↺"},
      {"Turn right", kind("rotate_cw"), {"ArrowUp", "KeyX", "KeyW"}, tap, "↻"},
  };
}

}  // namespace

Look look() {
  using enum Look::Gauge;
  return {
      .skins = skins(),
      .meters = {{.stat = "score", .label = "Score"},
                 {.stat = "lines", .label = "Lines"},
                 {.stat = "level", .label = "Level"},
                 {.stat = "next", .label = "Next", .gauge = pieces},
                 {.stat = "hold", .label = "Hold", .gauge = pieces},
                 {.stat = "incoming", .label = "Incoming", .icon = "garbage", .quiet = true}},
      .effects = {{.cue = "t_spin", .text = "T-spin", .colour = 0xc79bff, .sparks = true},
                  {.cue = "t_spin_mini", .text = "Mini T-spin", .colour = 0xc79bff},
                  {.cue = "back_to_back", .text = "Back to back", .colour = 0xffd23f},
                  {.cue = "combo", .text = "Combo {value}", .colour = 0x7ee2ff},
                  {.cue = "perfect_clear", .text = "Perfect clear", .colour = 0x5fe39a},
                  {.cue = "level_up", .text = "Level {value}"},
                  {.cue = "attack", .text = "Sent {value}", .colour = 0x5fe39a},
                  {.cue = "garbage", .shake = true},
                  {.cue = "top_out", .text = "Topped out", .colour = 0xff6b7d, .shake = true}},
      .controls = controls(),
      .hidden_rows = "config.hidden_rows",
  };
}

}  // namespace gridstep::blocks
