#include "stack/stack.hpp"

namespace gridstep::stack {

Look look() {
  using enum Look::Shape;
  using enum Look::Gauge;
  return {
      .skins = {{.shape = fill},
                {.piece = "red", .colour = 0xe63f55, .mark = heart},
                {.piece = "green", .colour = 0x2fb763, .mark = circle},
                {.piece = "blue", .colour = 0x318cf0, .mark = triangle},
                {.piece = "yellow", .colour = 0xe8b41c, .mark = star},
                {.piece = "purple", .colour = 0x9f5cf0, .mark = diamond},
                {.piece = "orange", .colour = 0xf57a22, .mark = cross},
                {.piece = "garbage", .colour = 0x646c8a}},
      .meters =
          {{.stat = "score", .label = "Score"},
           {.stat = "speed", .label = "Speed"},
           {.stat = "stop_until", .label = "Stop", .gauge = countdown},
           {.stat = "chain", .label = "Chain"},
           {.stat = "garbage", .label = "Incoming", .icon = "garbage", .quiet = true},
           {.stat = "grace_until", .label = "Topping out", .gauge = countdown, .quiet = true}},
      .effects = {{.cue = "combo", .text = "Combo {value}", .colour = 0x7ee2ff, .sparks = true},
                  {.cue = "chain", .text = "Chain ×{value}", .colour = 0xffd23f, .sparks = true},
                  {.cue = "garbage", .text = "Incoming!", .colour = 0xff6b7d},
                  {.cue = "thud", .shake = true},
                  {.cue = "top_out", .text = "Topped out", .colour = 0xff6b7d, .shake = true}},
      .controls = {{.label = "Swap",
                    .action = {{"kind", "swap"}},
                    .keys = {"Space", "KeyX"},
                    .gesture = Look::Gesture::drag,
                    .preview = Look::Preview::swap},
                   {.label = "Raise",
                    .action = {{"kind", "raise"}},
                    .keys = {"KeyZ", "KeyR"},
                    .button = "Raise",
                    .repeat = Look::Repeat::timed,
                    .delay = 18,
                    .interval = 8}},
      .cursor = {2, 1},
      .rise = Look::Rise{.offset = "rise",
                         .since = "rise_tick",
                         .rate = "rise_rate",
                         .next_row = "next_row",
                         .shift = "shift"},
  };
}

}  // namespace gridstep::stack
