#include "gridstep/value.hpp"

#include <algorithm>

#include "gridstep/errors.hpp"

namespace gridstep {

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
