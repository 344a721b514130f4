#include "proto/json/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace gridstep::proto {
namespace {

// Before parsing: the parser survives any depth, but copying or printing its result does not.
void check_depth(std::string_view text, int max_depth) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (letter == '\\') ++i;
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if ((letter == '[' || letter == '{') && ++depth > max_depth) {
      throw Invalid(fmt::format("JSON is nested deeper than the limit of {}", max_depth));
    }
  }
}

std::string describe(const Json& json) {
  if (json.is_string()) return excerpt(json.get_ref<const std::string&>());
  if (json.is_array()) return fmt::format("a list of {}", json.size());
  if (json.is_object()) return "an object";
  return json.dump();
}

}  // namespace

Json parse_json(std::string_view text, int max_depth) {
  check_depth(text, max_depth);
  // The parser would take a NUL for the end, and overlook what follows.
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
    throw Invalid(fmt::format("not valid JSON (a NUL at byte {})", nul + 1));
  }
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) throw Invalid("not valid JSON (it ends too early)");
    throw Invalid(fmt::format("not valid JSON (at byte {})", error.byte));
  } catch (const Json::out_of_range&) {
    throw Invalid("not valid JSON (a number is too large)");
  }
}

std::string dump(const OrderedJson& json) {
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

std::string quoted(std::string_view text) {
  return dump(OrderedJson(text));
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  return quoted(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

Field Field::operator[](std::string_view key) const {
  Field member;
  member.name_ = name_.empty() ? std::string(key) : fmt::format("{}.{}", name_, key);
  if (!json_) return member;
  if (!json_->is_object()) refuse("a JSON object");
  const auto found = json_->find(key);
  if (found != json_->end() && !found->is_null()) member.json_ = &*found;
  return member;
}

std::int64_t Field::integer(std::int64_t min, std::int64_t max) const {
  // Every integer within the limits is exact as a double, and some writers spell 3 as 3.0.
  if (json_ && json_->is_number()) {
    const auto number = json_->get<double>();
    if (number >= static_cast<double>(min) && number <= static_cast<double>(max) &&
        number == std::floor(number)) {
      return static_cast<std::int64_t>(number);
    }
  }
  refuse(min == max ? std::to_string(min) : fmt::format("an integer from {} to {}", min, max));
}

bool Field::flag() const {
  if (!json_ || !json_->is_boolean()) refuse("true or false");
  return json_->get<bool>();
}

const std::string& Field::text() const {
  if (!json_ || !json_->is_string()) refuse("text");
  return json_->get_ref<const std::string&>();
}

int Field::choice(std::initializer_list<std::string_view> options) const {
  if (json_ && json_->is_string()) {
    const auto* const found = std::ranges::find(options, text());
    if (found != options.end()) return static_cast<int>(found - options.begin());
  }
  refuse(
      fmt::format("{}\"{}\"", options.size() > 1 ? "one of " : "", fmt::join(options, "\", \"")));
}

void Field::refuse(const std::string& wanted) const {
  const std::string& subject = name_.empty() ? "it" : name_;
  if (!json_) throw Invalid(fmt::format("{} is missing: it must be {}", subject, wanted));
  throw Invalid(fmt::format("{} must be {}, not {}", subject, wanted, describe(*json_)));
}

}  // namespace gridstep::proto
