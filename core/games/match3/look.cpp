#include "match3/match3.hpp"

namespace gridstep::match3 {

Look look() {
  using enum Look::Shape;
  return {
      .skins = {{.piece = "red", .colour = 0xf2495c, .shape = heart},
                {.piece = "green", .colour = 0x3ecf72, .shape = square},
                {.piece = "blue", .colour = 0x3d9bff, .shape = diamond},
                {.piece = "yellow", .colour = 0xffd23f, .shape = star},
                {.piece = "purple", .colour = 0xb06cff, .shape = triangle},
                {.piece = "orange", .colour = 0xff8f33, .shape = hexagon}},
      .meters = {{.stat = "score", .label = "Score"}, {.stat = "moves_left", .label = "Moves"}},
      .controls = {{.label = "Swap",
                    .action = {{"kind", "swap"}},
                    .keys = {"Space", "Enter"},
                    .gesture = Look::Gesture::drag,
                    .ids = "ids",
                    .preview = Look::Preview::swap}},
  };
}

}  // namespace gridstep::match3
