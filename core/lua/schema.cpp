#include "core/lua/schema.hpp"

#include <algorithm>
#include <array>

#include "gridstep/errors.hpp"

// Reads the declarations.
namespace gridstep::lua {
namespace {

using Kind = FieldType::Kind;

constexpr int farthest = 1'000'000'000;
constexpr int usual_longest_list = 1000;
constexpr int deepest_group = 8;
// In the order of `Kind`, and then one that stands for a choice.
constexpr std::array<std::string_view, 9> type_names{
    "integer", "flag", "text", "rows", "cell", "ids", "choice", "list", "direction"};

FieldType read_field(const Slot& given, std::string key, const std::string& outer, int depth);

Datum usual_value(const FieldType& type) {
  switch (type.kind) {
    case Kind::integer: return {std::clamp(0, type.range.min, type.range.max)};
    case Kind::flag: return {false};
    case Kind::text: return {std::string()};
    case Kind::rows: return {std::vector<std::string>()};
    case Kind::cell: return {Cell{}};
    case Kind::ids: return {std::vector<PieceId>()};
    case Kind::choice: return {0};
    case Kind::list:
      return {std::vector(static_cast<std::size_t>(type.range.min), type.members[0].initial)};
    case Kind::group: break;
  }
  std::vector<Datum> parts;
  for (const FieldType& member : type.members) parts.push_back(member.initial);
  return {std::move(parts)};
}

void read_type(const Slot& name, FieldType& type) {
  const int index = name.choice(type_names);
  const bool is_direction = type_names.at(static_cast<std::size_t>(index)) == "direction";
  type.kind = is_direction ? Kind::choice : static_cast<Kind>(index);
  for (const Direction direction : directions) {
    if (is_direction) type.options.emplace_back(name_of(direction));
  }
  if (type.kind == Kind::integer) type.range = {-farthest, farthest};
  if (type.kind == Kind::list) type.range = {0, usual_longest_list};
  if (type.kind == Kind::ids) type.range = {1, 1};
}

void require_few(const Slot& given, const std::vector<std::string>& options) {
  if (!options.empty() && options.size() <= FieldType::most_options) return;
  throw RulesFault(given.path() + " must have 1 to " + std::to_string(FieldType::most_options) +
                   " entries");
}

void read_details(const Slot& given, FieldType& type, int depth) {
  given.allow_only({"type", "name", "help", "default", "min", "max", "options", "count", "of",
                    "secret", "leave_out"});
  if (const Slot help = given["help"]; help.given()) type.help = help.text();
  if (const Slot secret = given["secret"]; secret.given()) type.secret = secret.flag();
  if (const Slot left = given["leave_out"]; left.given()) type.left_out_at_default = left.flag();
  if (type.kind == Kind::integer || type.kind == Kind::list) {
    if (const Slot min = given["min"]; min.given())
      type.range.min = static_cast<int>(min.integer(type.range.min, type.range.max));
    if (const Slot max = given["max"]; max.given())
      type.range.max = static_cast<int>(max.integer(type.range.min, farthest));
  }
  if (const Slot count = given["count"]; count.given() && type.kind == Kind::ids) {
    type.range.min = type.range.max = static_cast<int>(count.integer(1, usual_longest_list));
  }
  if (type.kind == Kind::choice && type.options.empty()) {
    const Slot options = given["options"];
    type.options = options.list([](const Slot& option) { return std::string(option.text()); });
    require_few(options, type.options);
  }
  if (type.kind == Kind::list) type.members.push_back(read_field(given["of"], "", "", depth + 1));
}

void add_member(FieldType& group, const Slot& given, const std::string& key, int depth) {
  const bool is_taken =
      std::ranges::find(group.members, key, &FieldType::key) != group.members.end();
  if (key.empty() || key.find_first_of("./~") != std::string::npos || is_taken) {
    throw RulesFault(
        given.path() +
        " needs a name of its own, with no . / or ~ in it; to nest fields, nest their tables");
  }
  group.members.push_back(read_field(given, key, group.name, depth + 1));
}

// A list keeps its order, and its entries have a `name`. Other tables come in the order of theirs.
void read_members(const Slot& given, FieldType& group, int depth) {
  if (!given.item(1).given()) {
    for (const std::string& key : given.keys()) add_member(group, given[key.c_str()], key, depth);
    return;
  }
  for (lua_Integer number = 1, last = given.length(); number <= last; ++number) {
    const Slot member = given.item(number);
    const std::string key(member["name"].text());
    add_member(group, member, key, depth);
  }
}

// It is a group unless it has a type. One in a list has a name, and so has its members in `fields`.
FieldType read_field(const Slot& given, std::string key, const std::string& outer, int depth) {
  if (depth > deepest_group) throw RulesFault(given.path() + " is nested too deeply");
  FieldType type{.key = std::move(key)};
  type.name = outer.empty() ? type.key : outer + "." + type.key;
  if (given.type() != LUA_TTABLE) {
    read_type(given, type);
    if ((type.kind == Kind::choice && type.options.empty()) || type.kind == Kind::list) {
      given.refuse("a table with `type` and its `options` or `of`");
    }
  } else if (depth > 0 && given["type"].type() == LUA_TSTRING) {
    read_type(given["type"], type);
    read_details(given, type, depth);
  } else if (depth > 0 && given["name"].type() == LUA_TSTRING && given["fields"].given()) {
    read_members(given["fields"], type, depth);
  } else {
    read_members(given, type, depth);
  }
  type.initial = usual_value(type);
  if (type.kind == Kind::group || given.type() != LUA_TTABLE) return type;
  if (const Slot initial = given["default"]; initial.given())
    type.initial = read_datum(initial, type);
  return type;
}

FieldType read_group(const Slot& given) {
  if (!given.given()) return {.initial = {std::vector<Datum>()}};
  if (given.type() != LUA_TTABLE) given.refuse("a table of fields");
  return read_field(given, "", "", 0);
}

Record default_of(FieldType type) {
  Record record{std::make_shared<const FieldType>(std::move(type))};
  record.fields = record.group().initial;
  return record;
}

}  // namespace

Record declared_config(const Slot& config) {
  return default_of(read_group(config));
}

Record declared_action(const Slot& actions) {
  FieldType kinds{.initial = {std::vector<Datum>()}};
  if (actions.given()) kinds.options = actions.keys();
  if (!kinds.options.empty()) require_few(actions, kinds.options);
  for (const std::string& kind : kinds.options) {
    const Slot fields = actions[kind.c_str()];
    const FieldType& group = kinds.members.emplace_back(read_group(fields));
    if (std::ranges::find(group.members, "kind", &FieldType::key) == group.members.end()) continue;
    throw RulesFault(fields.path() + " can't have a field \"kind\": that holds the action's name");
  }
  return default_of(std::move(kinds));
}

}  // namespace gridstep::lua
