#pragma once

#include <array>
#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace gridstep {

/// The name of a piece, stat, prop, cue or reason: up to 31 letters, digits, `_`, `-` and `.`.
/// Held inline, so it is copied and compared without allocating, and never needs escaping.
class Name {
 public:
  static constexpr std::size_t max_length = 31;

  constexpr Name() = default;
  constexpr Name(const char* text) : Name(std::string_view(text)) {}
  constexpr explicit Name(std::string_view text) {
    if (text.size() > max_length) refuse(text);
    for (const char letter : text) {
      if (!allowed(letter)) refuse(text);
      letters_[length_++] = letter;
    }
  }

  constexpr std::string_view view() const { return {letters_.data(), length_}; }
  std::string str() const { return std::string(view()); }
  constexpr bool empty() const { return length_ == 0; }

  // The letters are padded with zeros, so this takes a few instructions and no call.
  friend constexpr bool operator==(const Name& a, const Name& b) {
    using Words = std::array<std::uint64_t, 4>;
    const auto x = std::bit_cast<Words>(a);
    const auto y = std::bit_cast<Words>(b);
    return ((x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[2] ^ y[2]) | (x[3] ^ y[3])) == 0;
  }
  friend constexpr auto operator<=>(const Name& a, const Name& b) { return a.view() <=> b.view(); }

 private:
  static constexpr bool allowed(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-' || c == '.';
  }
  [[noreturn]] static void refuse(std::string_view text);

  std::array<char, max_length> letters_{};
  std::uint8_t length_ = 0;
};

/// A stat's or a prop's value: an integer, a flag or UTF-8 text.
class Value {
 public:
  using Variant = std::variant<std::int64_t, bool, std::string>;

  Value() = default;
  Value(bool flag) : value_(flag) {}
  template <std::integral Integer>
  Value(Integer number) : value_(static_cast<std::int64_t>(number)) {}
  Value(std::string text) : value_(std::move(text)) {}
  Value(std::string_view text) : value_(std::string(text)) {}
  Value(const char* text) : value_(std::string(text)) {}
  Value(Name name) : value_(name.str()) {}
  /// Rules must compute the same on every machine, so they use integers only.
  template <std::floating_point Fraction>
  Value(Fraction) = delete;

  /// Each throws a `std::bad_variant_access` if the value is of another type.
  std::int64_t integer() const { return as<std::int64_t>("an integer"); }
  bool flag() const { return as<bool>("a flag"); }
  const std::string& text() const { return as<std::string>("text"); }

  const Variant& variant() const { return value_; }
  friend bool operator==(const Value&, const Value&) = default;

 private:
  template <class Type>
  const Type& as(const char* wanted) const {
    if (const Type* found = std::get_if<Type>(&value_)) return *found;
    refuse(wanted);
  }
  [[noreturn]] void refuse(const char* wanted) const;

  Variant value_;
};

/// Named values, always in the order of their names: a piece's props, or a session's stats.
class Values {
 public:
  using Entry = std::pair<Name, Value>;

  Values() = default;
  Values(std::initializer_list<Entry> entries);

  void set(Name name, Value value);
  void merge(const Values& other);
  void clear() { entries_.clear(); }

  /// Null if there is none.
  const Value* find(Name name) const;
  /// Throws if there is none.
  const Value& at(Name name) const;

  bool empty() const { return entries_.empty(); }
  std::size_t size() const { return entries_.size(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  friend bool operator==(const Values&, const Values&) = default;

 private:
  std::vector<Entry> entries_;
};

}  // namespace gridstep
