#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"

namespace gridstep::proto {
namespace {

// Lists each field with its present value as `default`, which serves both writing and describing.
class Lister final : public Fields {
 public:
  Lister() = default;
  /// Makes an action one of the given kind, so that it lists that kind's fields.
  explicit Lister(int kind) : kind_(kind) {}

  void integer(Text name, int& value, Range range, Text help) override {
    OrderedJson& field = add(name, "integer", help, value);
    field["min"] = range.min;
    field["max"] = range.max;
  }
  void flag(Text name, bool& value, Text help) override { add(name, "flag", help, value); }
  void text(Text name, std::string& value, Text help) override { add(name, "text", help, value); }
  void rows(Text name, std::vector<std::string>& value, Text help) override {
    add(name, "rows", help, value);
  }
  void cell(Text name, Cell& value, Text help) override {
    add(name, "cell", help, OrderedJson::array({value.x, value.y}));
  }
  void ids(Text name, std::vector<PieceId>& value, int count, Text help) override {
    add(name, "ids", help, value.empty() ? OrderedJson() : OrderedJson(value))["count"] = count;
  }

  OrderedJson fields() && { return std::move(fields_); }

  OrderedJson values() && {
    OrderedJson object = OrderedJson::object();
    for (OrderedJson& field : fields_) {
      if (field["default"].is_null()) continue;
      std::string path = "/" + field["name"].get<std::string>();
      std::ranges::replace(path, '.', '/');
      object[OrderedJson::json_pointer(path)] = std::move(field["default"]);
    }
    return object;
  }

 protected:
  void option(Text name, int& index, Options options, Text help) override {
    if (kind_ && name == "kind") index = *kind_;
    const std::vector<std::string> names(options.begin(), options.end());
    add(name, "choice", help, names.at(static_cast<std::size_t>(index)))["options"] = names;
  }

 private:
  OrderedJson& add(Text name, Text type, Text help, OrderedJson value) {
    OrderedJson& field = fields_.emplace_back();
    field["name"] = name;
    field["type"] = type;
    field["help"] = help;
    field["default"] = std::move(value);
    return field;
  }

  std::optional<int> kind_;
  OrderedJson fields_ = OrderedJson::array();
};

Lister list_config(const GameType& game, std::any config) {
  Lister lister;
  if (!config.has_value()) config = game.default_config;
  game.describe_config(config, lister);
  return lister;
}

OrderedJson action_fields(const GameType& game, int kind) {
  std::any action = game.default_action;
  Lister lister(kind);
  game.describe_action(action, lister);
  return std::move(lister).fields();
}

}  // namespace

OrderedJson write_config(const GameType& game, std::any config) {
  return list_config(game, std::move(config)).values();
}

OrderedJson describe_config(const GameType& game) {
  return list_config(game, {}).fields();
}

OrderedJson describe_actions(const GameType& game) {
  OrderedJson actions = OrderedJson::array();
  const OrderedJson first = action_fields(game, 0);
  if (first.empty()) return actions;
  if (first[0]["name"] != "kind") {
    throw std::invalid_argument(game.about.name.str() + ": an action must list its kind first");
  }
  for (int index = 0; const OrderedJson& kind : first[0]["options"]) {
    OrderedJson fields = action_fields(game, index++);
    fields.erase(0);
    for (OrderedJson& field : fields) field.erase("default");
    actions.push_back({{"kind", kind}, {"fields", std::move(fields)}});
  }
  return actions;
}

}  // namespace gridstep::proto
