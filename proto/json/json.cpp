#include "proto/json/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parser.hpp>
#include <boost/json/serialize.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

namespace gridstep::proto {
namespace {

namespace json = boost::json;

// Enough for a usual message or line, which then takes no other memory.
using Scratch = std::array<unsigned char, 896>;

std::string place_in(std::string_view text, std::size_t offset) {
  if (text.find('\n') == std::string_view::npos) return fmt::format("byte {}", offset + 1);
  const std::string_view before = text.substr(0, offset);
  return fmt::format("line {}, byte {}", std::ranges::count(before, '\n') + 1,
                     offset - before.rfind('\n'));
}

Json tree_of(const json::value& value) {
  Json tree;
  if (const json::object* members = value.if_object()) {
    tree = Json::object();
    for (const auto& member : *members) tree[std::string(member.key())] = tree_of(member.value());
  } else if (const json::array* items = value.if_array()) {
    tree = Json::array();
    for (const json::value& item : *items) tree.push_back(tree_of(item));
  }
  if (value.is_string()) tree = std::string_view(value.get_string());
  if (value.is_int64()) tree = value.get_int64();
  if (value.is_uint64()) tree = value.get_uint64();
  if (value.is_double()) tree = value.get_double();
  if (value.is_bool()) tree = value.get_bool();
  return tree;
}

std::string describe(const json::value& value) {
  if (value.is_string()) return excerpt(value.get_string());
  if (value.is_array()) return fmt::format("a list of {}", value.get_array().size());
  if (value.is_object()) return "an object";
  if (value.is_double() && std::isinf(value.get_double())) return "a number that is too large";
  return tree_of(value).dump();
}

}  // namespace

struct Document::Parsed {
  Scratch scratch;
  json::monotonic_resource memory{scratch.data(), scratch.size()};
  json::value value = json::value(json::storage_ptr(&memory));
};

Document::Document(std::string_view text, int max_depth) : parsed_(new Parsed) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  json::parse_options options;
  options.max_depth = static_cast<std::size_t>(max_depth);
  Scratch stack;
  json::parser parser({}, options, stack.data(), stack.size());
  parser.reset(&parsed_->memory);

  json::error_code error;
  const std::size_t read = parser.write(text.data(), text.size(), error);
  if (error == json::error::incomplete) throw CutShort("not valid JSON (it ends too early)");
  if (error == json::error::too_deep) {
    throw Invalid(fmt::format("JSON is nested deeper than the limit of {}", max_depth));
  }
  if (error) {
    // It is invisible, and the mark of a file in UTF-16.
    const std::size_t nul = text.find('\0');
    if (nul != std::string_view::npos)
      throw Invalid(fmt::format("not valid JSON (a NUL at {})", place_in(text, nul)));
    throw Invalid(fmt::format("not valid JSON (at {})", place_in(text, read)));
  }
  parsed_->value = parser.release();
}

Document::Document(Document&& other) noexcept = default;
Document::~Document() = default;

Field Document::root(std::string name) const& {
  return {&parsed_->value, std::move(name)};
}

Json parse_json(std::string_view text) {
  const Document document(text);
  return document.root().tree();
}

std::string dump(const OrderedJson& json) {
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

std::string quoted(std::string_view text) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  return std::ranges::all_of(text, plain) ? '"' + std::string(text) + '"' : dump(OrderedJson(text));
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  return quoted(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

Field Field::operator[](std::string_view key) const {
  Field member(nullptr, name_.empty() ? std::string(key) : (name_ + '.').append(key));
  if (!value_ || size() == 0) return member;
  if (!value_->is_object()) refuse("a JSON object");
  const json::value* found = value_->get_object().if_contains(key);
  if (found && !found->is_null()) member.value_ = found;
  return member;
}

Field::Type Field::type() const {
  if (!value_ || value_->is_null()) return Type::none;
  if (value_->is_number()) return Type::number;
  if (value_->is_string()) return Type::text;
  if (value_->is_bool()) return Type::flag;
  return value_->is_array() ? Type::list : Type::object;
}

std::int64_t Field::integer(std::int64_t min, std::int64_t max) const {
  // Every integer within the limits is exact as a double, and some writers spell 3 as 3.0.
  if (type() == Type::number) {
    const double found = number();
    if (found >= static_cast<double>(min) && found <= static_cast<double>(max) &&
        found == std::floor(found)) {
      return static_cast<std::int64_t>(found);
    }
  }
  refuse(min == max ? std::to_string(min) : fmt::format("an integer from {} to {}", min, max));
}

std::string Field::digits(const std::string& wanted) const {
  if (type() != Type::number) refuse(wanted);
  if (!value_->is_double()) return tree().dump();
  // Beyond the safe ones, a writer's fraction may not be the integer that was meant.
  const double found = number();
  if (found != std::floor(found) || std::abs(found) > max_safe_integer) refuse(wanted);
  return std::to_string(static_cast<std::int64_t>(found));
}

double Field::number() const {
  return value_->to_number<double>();
}

bool Field::flag() const {
  if (type() != Type::flag) refuse("true or false");
  return value_->get_bool();
}

std::string Field::text() const {
  if (type() != Type::text) refuse("text");
  return std::string(value_->get_string());
}

int Field::choice(std::initializer_list<std::string_view> options) const {
  if (type() == Type::text) {
    const auto* const found = std::ranges::find(options, std::string_view(value_->get_string()));
    if (found != options.end()) return static_cast<int>(found - options.begin());
  }
  refuse(
      fmt::format("{}\"{}\"", options.size() > 1 ? "one of " : "", fmt::join(options, "\", \"")));
}

std::ptrdiff_t Field::size() const {
  if (value_ && value_->is_array()) return std::ssize(value_->get_array());
  return value_ && value_->is_object() && value_->get_object().empty() ? 0 : -1;
}

Field Field::item(std::ptrdiff_t index, std::string name) const {
  if (name.empty()) name.append(name_).append("[").append(std::to_string(index)).append("]");
  return {&value_->as_array().at(static_cast<std::size_t>(index)), std::move(name)};
}

std::vector<std::string> Field::keys() const {
  std::vector<std::string> keys;
  if (!value_ || size() == 0) return keys;
  if (!value_->is_object()) refuse("a JSON object");
  for (const auto& member : value_->get_object()) keys.emplace_back(member.key());
  return keys;
}

std::string Field::json() const {
  return boost::json::serialize(*value_);
}

void Field::allow_only(std::initializer_list<std::string_view> members) const {
  for (const std::string& key : keys()) {
    if (std::ranges::find(members, key) != members.end()) continue;
    throw Invalid(fmt::format("there is no field {}; the fields are {}", excerpt(key),
                              fmt::join(members, ", ")));
  }
}

Json Field::tree() const {
  return tree_of(*value_);
}

void Field::refuse(const std::string& wanted) const {
  const std::string& subject = name_.empty() ? "it" : name_;
  if (!value_) throw Invalid(fmt::format("{} is missing: it must be {}", subject, wanted));
  throw Invalid(fmt::format("{} must be {}, not {}", subject, wanted, describe(*value_)));
}

}  // namespace gridstep::proto
