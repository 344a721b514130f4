#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "gridstep/types.hpp"

namespace gridstep::tiled {

/// A view of one value of a document, which may be absent. What it can't give is a `MapError` that
/// names the field. Numbers and flags may be written as text, as they are in XML and in old maps.
///
/// It never copies or prints a value, since that would overflow the stack on a deeply nested one.
class Node {
 public:
  Node() = default;
  Node(const nlohmann::json& value, std::string_view name) : Node(&value, name) {}

  explicit operator bool() const { return value_ != nullptr; }
  Node operator[](std::string_view field) const;
  /// By which value it views, so that it can be a key.
  friend bool operator<(Node a, Node b) { return std::less()(a.value_, b.value_); }

  bool is_text() const;
  bool is_object() const;
  bool is_list() const;
  bool is_flag() const;

  /// Each of these is empty if the value is absent.
  std::string_view text() const;
  std::vector<Node> items() const;
  std::vector<std::pair<std::string_view, Node>> members() const;

  double number(double absent = 0) const;
  int integer(Range range) const;
  /// A global tile id, with its flip bits.
  std::uint32_t gid() const;
  /// Empty for what is no number, in text or otherwise.
  std::optional<double> as_number() const;
  /// True for `true` and 1, and false for anything else.
  bool flag() const;

 private:
  Node(const nlohmann::json* value, std::string_view name) : value_(value), name_(name) {}

  std::int64_t whole(std::int64_t min, std::int64_t max) const;
  [[noreturn]] void refuse(std::string_view expected) const;

  const nlohmann::json* value_ = nullptr;
  std::string_view name_;
};

/// The top four bits of a global tile id say how the tile is flipped or turned.
inline constexpr std::uint32_t gid_mask = 0x0FFF'FFFF;

/// Empty unless all of the text, spaces around it aside, is a number.
std::optional<double> parse_number(std::string_view text);

/// Whether it is a number small enough to be a position or a size.
bool is_measure(std::optional<double> number);

std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace gridstep::tiled
