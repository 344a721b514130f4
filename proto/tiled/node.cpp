#include "proto/tiled/node.hpp"

#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "proto/tiled/error.hpp"

namespace gridstep::tiled {

using nlohmann::json;

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 200;
  const json cut = std::string(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
  return cut.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::optional<double> parse_number(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return std::nullopt;
  const char* end = &text[text.find_last_not_of(spaces)] + 1;
  double number = 0;
  const auto [rest, error] = std::from_chars(&text[first], end, number);
  return error == std::errc() && rest == end ? std::optional(number) : std::nullopt;
}

bool is_measure(std::optional<double> number) {
  return number && std::abs(*number) <= 1e9;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

Node Node::operator[](std::string_view field) const {
  if (!value_) return {nullptr, field};
  if (!value_->is_object()) refuse("an object");
  const auto found = value_->find(field);
  return {found == value_->end() ? nullptr : &*found, field};
}

bool Node::is_text() const {
  return value_ != nullptr && value_->is_string();
}

bool Node::is_object() const {
  return value_ != nullptr && value_->is_object();
}

bool Node::is_list() const {
  return value_ != nullptr && value_->is_array();
}

bool Node::is_flag() const {
  return value_ != nullptr && value_->is_boolean();
}

std::string_view Node::text() const {
  if (!value_) return {};
  if (!is_text()) refuse("text");
  return value_->get_ref<const std::string&>();
}

std::vector<Node> Node::items() const {
  if (!value_) return {};
  if (!value_->is_array()) refuse("a list");
  std::vector<Node> items;
  items.reserve(value_->size());
  for (const json& item : *value_) items.emplace_back(item, name_);
  return items;
}

std::vector<std::pair<std::string_view, Node>> Node::members() const {
  if (!value_) return {};
  if (!is_object()) refuse("an object");
  std::vector<std::pair<std::string_view, Node>> members;
  for (const auto& [key, value] : value_->get_ref<const json::object_t&>()) {
    members.emplace_back(key, Node(value, key));
  }
  return members;
}

double Node::number(double absent) const {
  if (!value_) return absent;
  const std::optional<double> number = as_number();
  if (!is_measure(number)) refuse("a number from -1e9 to 1e9");
  return *number;
}

int Node::integer(Range range) const {
  return static_cast<int>(whole(range.min, range.max));
}

std::uint32_t Node::gid() const {
  return static_cast<std::uint32_t>(whole(0, UINT32_MAX));
}

bool Node::flag() const {
  if (!value_) return false;
  if (value_->is_boolean()) return value_->get<bool>();
  return as_number() == 1.0 || (is_text() && (text() == "true" || text() == "True"));
}

std::optional<double> Node::as_number() const {
  if (is_text()) return parse_number(text());
  if (value_ && value_->is_number()) return value_->get<double>();
  return std::nullopt;
}

std::int64_t Node::whole(std::int64_t min, std::int64_t max) const {
  const std::optional<double> number = as_number();
  if (!number || *number != std::floor(*number) || *number < static_cast<double>(min) ||
      *number > static_cast<double>(max)) {
    refuse("a whole number from " + std::to_string(min) + " to " + std::to_string(max));
  }
  return static_cast<std::int64_t>(*number);
}

void Node::refuse(std::string_view expected) const {
  std::string found = "nothing";
  if (is_text()) {
    found = quote(text());
  } else if (value_ && value_->is_primitive()) {
    found = value_->dump();
  } else if (value_) {
    found = is_object() ? "an object" : "a list";
  }
  throw MapError(quote(name_) + ": expected " + std::string(expected) + ", found " + found);
}

}  // namespace gridstep::tiled
