#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gridstep/types.hpp"
#include "gridstep/value.hpp"

namespace gridstep {

/// How clients draw and control a game. It is plain data, published in `/games`, and no part of the
/// rules: it may change at any time. Whatever is left out gets a default.
///
/// A member that names a *source* means the stat of that name (the seat's own, if it has one), or a
/// config field if it starts with `config.`.
struct Look {
  /// `0xRRGGBB`.
  using Rgb = std::uint32_t;

  /// `fill` covers the whole cell, and `outline` is a hollow square. The last three are made for
  /// a `mark`.
  enum class Shape {
    square,
    circle,
    diamond,
    triangle,
    hexagon,
    star,
    heart,
    cross,
    fill,
    outline,
    stripes_across,
    stripes_down,
    ring
  };

  /// The frames of a sheet that a piece steps through while it moves. It stands in the first.
  struct Clip {
    /// The value of the prop `facing`. The first clip serves for any other.
    Name facing;
    std::vector<int> frames;
    /// Ticks for each frame.
    int delay = 5;
    bool mirrored = false;
  };

  /// Every skin that fits a piece applies, and a later one overrides what it sets.
  struct Skin {
    /// Empty fits every piece.
    Name piece;
    /// Props that the piece must have.
    Values when;
    std::optional<Rgb> colour;
    std::optional<Shape> shape;
    /// A small shape on top of `shape`.
    std::optional<Shape> mark;
    /// Written on the piece. `{piece}` stands for its name, and `{power}` for that prop.
    std::string label;
    /// Pixel art in place of the shape: a row a line, frames side by side with spaces between.
    /// `.` is clear, `*` is `colour`, and any other letter is one of `inks`.
    std::string sheet;
    /// Without any, each piece keeps to one frame of the sheet, chosen by its id.
    std::vector<Clip> clips;
    /// How a meter shows the piece, if not as a single one: rows in which each `*` is a piece.
    std::vector<std::string> icon;
    /// Pieces are drawn in the order of this, which by default is their layer.
    std::optional<int> depth;
    /// One of the game's assets, in place of the shape and of `sheet`.
    std::string picture;
    /// In pixels. With it, the picture is a sheet of frames, counted row by row from 0.
    std::optional<Size> frame_size;
    /// The frame of the picture or of `sheet` that it shows, unless it has `clips`.
    std::optional<int> frame;
    /// In `fog`, nothing behind it can be seen.
    bool opaque = false;
  };

  struct Ink {
    char letter = '?';
    Rgb colour = 0;
  };

  /// `countdown` shows the time left until the tick that the stat names. `pieces` draws the piece
  /// that the stat names, or one for each of its letters.
  enum class Gauge { text, hearts, bar, countdown, pieces };

  /// One item of the display of stats.
  struct Meter {
    Name stat;
    std::string label;
    Gauge gauge = Gauge::text;
    /// The source of the most that hearts or a bar can show.
    Name max;
    /// A piece to draw beside the value.
    Name icon;
    /// Hidden while there is nothing to tell: a full bar, or else 0 or empty text.
    bool quiet = false;
  };

  /// A flash along the row or column of a cue, or a ring that spreads from it. The cue's value is
  /// how many cells wide it is.
  enum class Blast { none, row, column, ring };

  /// What a cue shows, on its cell or in the middle of its board.
  struct Effect {
    Name cue;
    /// Floats up. `{value}` stands for the cue's value.
    std::string text;
    Rgb colour = 0xffffff;
    bool sparks = false;
    bool shake = false;
    Blast blast = Blast::none;
    /// One of the game's assets.
    std::string sound;
    /// In place of `cue`: it comes with each event of this kind.
    Name event;
  };

  /// `tap` and `drag` fill an action's cell fields in order: by tapping any cells one after the
  /// other, or by dragging from a cell to its neighbour.
  enum class Gesture { none, tap, drag, swipe_left, swipe_right, swipe_up, swipe_down };
  /// While a key, button or swipe is kept down: the server plays the action on `each_turn`, or the
  /// client sends it again after `delay` and then every `interval` ticks.
  enum class Repeat { none, each_turn, timed };
  /// What a client shows at once, before the server has answered: a `swap` of the two cells that
  /// the control covers, or a `move` of the `follow` piece in the direction of its swipe.
  enum class Preview { none, swap, move };

  struct Control {
    std::string label;
    /// Its `kind` and fields. Cells come from the pointer or the cursor; the player is asked for
    /// any other field that is left out.
    Values action;
    /// As the browser's `KeyboardEvent.code` names them: `ArrowLeft`, `KeyZ`, `Space`.
    std::vector<std::string> keys;
    Gesture gesture = Gesture::none;
    /// The text of a button on the screen, if it should have one.
    std::string button;
    Repeat repeat = Repeat::none;
    int delay = 10;
    int interval = 2;
    /// An `ids` field to fill with the pieces that the player saw on the cells.
    Name ids;
    /// It is offered only while these sources have these values.
    Values when;
    /// Its cells are picked on the next seat's board, as for a shot, and not on the player's own.
    bool on_rival_board = false;
    Preview preview = Preview::none;
  };

  /// What is written above a board. `{player}` stands for the seat that has the board's number.
  struct Caption {
    std::string text;
    /// In its place, on the player's own board.
    std::string own;
  };

  /// What a player is told when an input is rejected.
  struct Rejection {
    Name reason;
    std::string text;
  };

  /// A board that creeps upward between its shifts by a whole row, told by four sources.
  struct Rise {
    /// How far it had risen at the tick `since`, in 65536ths of a row.
    Name offset;
    Name since;
    /// What each tick adds, up to one row.
    Name rate;
    /// The row that comes into view from below, in the game's `letters`.
    Name next_row;
    /// The cue that comes with each shift, so that the cursor can stay with its pieces.
    Name shift;
  };

  std::vector<Skin> skins;
  std::vector<Ink> inks;
  /// The `colour`, and the `sheet` or `picture`, of an empty cell.
  Skin floor;
  /// Without any, every stat is shown as text.
  std::vector<Meter> meters;
  /// Without any, every cue shows its name and value.
  std::vector<Effect> effects;
  /// Without any, they are made from the game's actions.
  std::vector<Control> controls;
  /// The cells that an action with one cell field covers, from that cell on.
  Size cursor{1, 1};
  /// The source of how many rows at the top of a board are not drawn.
  Name hidden_rows;
  /// The piece to keep in view when the board is too large for the screen. Of several, the one
  /// whose prop `seat` is the player's.
  Name follow;
  std::optional<Rise> rise;
  /// By board.
  std::vector<Caption> captions;
  std::vector<Rejection> rejections;
  /// The seats play together, so several winners are no tie, and none is no draw.
  bool cooperative = false;
  /// One of the game's assets. It fills each board, behind its cells.
  std::string background;
  /// The source of how many cells far a `follow` piece sees. Beyond that it is dark, or dim where
  /// it has been. With 0, all is lit.
  Name fog;
  /// Assets that are played at the end, to whoever has won and to whoever has not.
  std::string win_sound;
  std::string lose_sound;
};

/// The pictures and sounds in a game's `assets/`. Like the look, they are no part of the rules.
struct Assets {
  /// It changes whenever any of them does. The file `DIGEST.json` gives each name's file.
  std::string digest;
  /// By a name that is made from the content.
  std::map<std::string, std::shared_ptr<const std::string>> files;
};

}  // namespace gridstep
