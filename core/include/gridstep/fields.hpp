#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "gridstep/types.hpp"

namespace gridstep {

/// A config or an action lists its fields once, in `void describe(Fields&)`. That list is used to
/// read it, write it, name its mistakes and publish it in `/games`.
///
/// A member's initial value is its default. Every config field may be left out; an action's must
/// be given, except `ids`. A dotted name, such as `ticks.swap`, is a field of a nested object.
class Fields {
 public:
  using Text = std::string_view;
  using Options = std::initializer_list<Text>;

  virtual ~Fields() = default;

  virtual void integer(Text name, int& value, Range range, Text help) = 0;
  virtual void flag(Text name, bool& value, Text help) = 0;
  virtual void text(Text name, std::string& value, Text help) = 0;
  /// A board written as text, for `read_grid`.
  virtual void rows(Text name, std::vector<std::string>& value, Text help) = 0;
  /// Not checked against the board: a cell outside it is for the rules to reject.
  virtual void cell(Text name, Cell& value, Text help) = 0;
  /// Exactly `count` ids, or none.
  virtual void ids(Text name, std::vector<PieceId>& value, int count, Text help) = 0;

  /// `options` names the enumerators, in order.
  template <class Enum>
  void choice(Text name, Enum& value, Options options, Text help) {
    int index = static_cast<int>(value);
    option(name, index, options, help);
    value = static_cast<Enum>(index);
  }
  void direction(Text name, Direction& value, Text help) {
    choice(name, value, {"left", "right", "up", "down"}, help);
  }

  /// An action lists its kind first. The fields after it may depend on it.
  template <class Enum>
  void kind(Enum& value, Options kinds) {
    choice("kind", value, kinds, "");
  }
  /// For a game with one kind of action.
  void kind(Text only) {
    int index = 0;
    kind(index, {only});
  }

 protected:
  virtual void option(Text name, int& index, Options options, Text help) = 0;
};

}  // namespace gridstep
