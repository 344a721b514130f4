#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace boost::json {
class value;
}

// Boost.JSON parses all text, since it is several times quicker. nlohmann's trees are for what we
// compare, edit or write.
namespace gridstep::proto {

/// Its objects are sorted, so two are equal whatever the order of their keys.
using Json = nlohmann::json;
/// For writing: keys stay in the order given.
using OrderedJson = nlohmann::ordered_json;

inline constexpr int max_json_depth = 32;
/// The largest integer that a JavaScript client holds exactly.
inline constexpr std::int64_t max_safe_integer = (std::int64_t{1} << 53) - 1;

/// JSON of the wrong shape. The message names the field and what is allowed.
class Invalid : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// JSON that is right as far as it goes.
class CutShort : public Invalid {
 public:
  using Invalid::Invalid;
};

/// A value of a `Document`, and the name that messages call it by. Every reader throws `Invalid` on
/// a wrong one. Lua can't tell an empty list from an empty object, so either stands for both.
class Field {
 public:
  enum class Type { none, flag, number, text, list, object };

  /// A member of this object. One that is null counts as left out.
  Field operator[](std::string_view key) const;
  bool given() const { return value_ != nullptr; }
  Type type() const;
  const std::string& name() const { return name_; }

  std::int64_t integer(std::int64_t min, std::int64_t max) const;
  /// The digits of a whole number of up to 64 bits, or else `refuse(wanted)`.
  std::string digits(const std::string& wanted) const;
  /// Only if that is its type.
  double number() const;
  bool flag() const;
  std::string text() const;
  /// The index of the option that the text names.
  int choice(std::initializer_list<std::string_view> options) const;
  /// The length of a list; -1 for anything else.
  std::ptrdiff_t size() const;
  /// The index must be below `size()`. By default it is named `list[index]`.
  Field item(std::ptrdiff_t index, std::string name = "") const;
  /// Of an object; none if it is left out.
  std::vector<std::string> keys() const;
  /// Only if `given()`.
  Json tree() const;
  std::string json() const;
  /// Refuses an object with any other member.
  void allow_only(std::initializer_list<std::string_view> members) const;

  /// Says "NAME must be WANTED, not FOUND".
  [[noreturn]] void refuse(const std::string& wanted) const;

 private:
  friend class Document;

  Field(const boost::json::value* value, std::string name)
      : value_(value), name_(std::move(name)) {}

  const boost::json::value* value_;
  std::string name_;
};

/// A parsed text. It must outlive its fields.
class Document {
 public:
  /// Throws `Invalid`, whose message never quotes the text.
  explicit Document(std::string_view text, int max_depth = max_json_depth);
  Document(Document&& other) noexcept;
  ~Document();

  Field root(std::string name = "") const&;
  Field root(std::string name = "") const&& = delete;

 private:
  struct Parsed;
  std::unique_ptr<Parsed> parsed_;
};

/// Throws as `Document` does.
Json parse_json(std::string_view text);

/// Both replace invalid UTF-8.
std::string dump(const OrderedJson& json);
std::string quoted(std::string_view text);
/// Quoted and cut short: how a message or a log shows a user's text.
std::string excerpt(std::string_view text);

}  // namespace gridstep::proto
