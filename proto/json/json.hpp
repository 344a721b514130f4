#pragma once

#include <cstdint>
#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "proto/json/error.hpp"

namespace gridstep::proto {

/// For reading. Its objects are trees, so a text with very many keys stays cheap.
using Json = nlohmann::json;
/// For writing: keys stay in the order given.
using OrderedJson = nlohmann::ordered_json;

inline constexpr int max_json_depth = 32;
/// The largest integer that a JavaScript client holds exactly.
inline constexpr std::int64_t max_safe_integer = (std::int64_t{1} << 53) - 1;

/// Throws `Invalid`, whose message never quotes the text.
Json parse_json(std::string_view text, int max_depth = max_json_depth);

/// Both replace invalid UTF-8.
std::string dump(const OrderedJson& json);
std::string quoted(std::string_view text);
/// Quoted and cut short: how a message or a log shows a user's text.
std::string excerpt(std::string_view text);

/// A value and the name that messages call it by. Every reader throws `Invalid` on a wrong one.
class Field {
 public:
  explicit Field(const Json& json, std::string name = "") : json_(&json), name_(std::move(name)) {}

  /// A member of this object. One that is null counts as left out.
  Field operator[](std::string_view key) const;
  bool given() const { return json_ != nullptr; }

  std::int64_t integer(std::int64_t min, std::int64_t max) const;
  bool flag() const;
  const std::string& text() const;
  /// The index of the option that the text names.
  int choice(std::initializer_list<std::string_view> options) const;
  /// Only if `given()`.
  const Json& json() const { return *json_; }
  const std::string& name() const { return name_; }

  /// Says "NAME must be WANTED, not FOUND".
  [[noreturn]] void refuse(const std::string& wanted) const;

 private:
  Field() = default;

  const Json* json_ = nullptr;
  std::string name_;
};

}  // namespace gridstep::proto
