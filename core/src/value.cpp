#include "gridstep/value.hpp"

#include <algorithm>
#include <memory>

#include "gridstep/errors.hpp"

namespace gridstep {
namespace {

class WrongType final : public std::bad_variant_access {
 public:
  explicit WrongType(const std::string& message)
      : message_(std::make_shared<const std::string>(message)) {}
  const char* what() const noexcept override { return message_->c_str(); }

 private:
  /// Unlike a string, it is copied without throwing.
  std::shared_ptr<const std::string> message_;
};

std::string describe(std::int64_t number) {
  return "the integer " + std::to_string(number);
}
std::string describe(bool flag) {
  return flag ? "the flag true" : "the flag false";
}
std::string describe(const std::string& text) {
  return "the text \"" + text + "\"";
}

}  // namespace

void Value::refuse(const char* wanted) const {
  const std::string found = std::visit([](const auto& any) { return describe(any); }, value_);
  throw WrongType(wanted + (" was asked for, but the value is " + found));
}

void Name::refuse(std::string_view text) {
  throw RulesFault("\"" + std::string(text) + "\" is no name: use up to " +
                   std::to_string(max_length) + " letters, digits, '_', '-' and '.'");
}

Values::Values(std::initializer_list<Entry> entries) {
  for (const auto& [name, value] : entries) set(name, value);
}

void Values::set(Name name, Value value) {
  if (const auto entry = std::ranges::find(entries_, name, &Entry::first); entry != end()) {
    entry->second = std::move(value);
  } else {
    const auto place = std::ranges::lower_bound(entries_, name, {}, &Entry::first);
    entries_.emplace(place, name, std::move(value));
  }
}

void Values::merge(const Values& other) {
  for (const auto& [name, value] : other) set(name, value);
}

const Value* Values::find(Name name) const {
  const auto entry = std::ranges::find(entries_, name, &Entry::first);
  return entry == entries_.end() ? nullptr : &entry->second;
}

const Value& Values::at(Name name) const {
  if (const Value* value = find(name)) return *value;
  throw RulesFault("\"" + name.str() + "\" is not set");
}

}  // namespace gridstep
