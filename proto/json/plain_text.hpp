#pragma once

#include <any>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gridstep/game.hpp"

// Inputs and checks nearly always come in the one spelling that Gridstep itself writes: no spaces
// or escapes, and the keys in order. Reading that directly is many times quicker than building a
// JSON tree. Any other text, and every mistake, is left to the parser.
namespace gridstep::proto {

/// Each function reads what comes next, and returns false if that is anything else.
class PlainText {
 public:
  explicit PlainText(std::string_view text) : rest_(text) {}

  bool literal(std::string_view expected) {
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(expected.size());
    return true;
  }

  /// From 0 upward, whatever `min` allows.
  template <class Integer>
  bool integer(Integer& value, std::int64_t min, std::int64_t max) {
    const std::int64_t number = digits();
    if (number < 0 || number < min || number > max) return false;
    value = static_cast<Integer>(number);
    return true;
  }

  /// 16 hex digits, with no quotes.
  bool hash(std::uint64_t& value);
  bool action(const GameType& game, std::any& value);
  /// What follows an input's action, up to the end of the text.
  bool end_of_input(bool& repeat);
  bool end(std::string_view expected) const { return rest_ == expected; }

 private:
  /// Negative if there is no plain number.
  std::int64_t digits();

  std::string_view rest_;
};

/// An action in that spelling.
std::string action_text(const GameType& game, std::any action);

}  // namespace gridstep::proto
