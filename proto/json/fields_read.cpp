#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "proto/json/fields_json.hpp"

namespace gridstep::proto {
namespace {

// Far outside any board, and so far inside an int that the rules' sums can't overflow.
constexpr int farthest_cell = 1'000'000;

class Reader final : public Fields {
 public:
  enum class Missing { keeps_default, is_refused };

  Reader(const Field& object, Missing missing) : object_(&object), missing_(missing) {}

  void integer(Text name, int& value, Range range, Text /*help*/) override {
    if (const auto field = take(name))
      value = static_cast<int>(field->integer(range.min, range.max));
  }

  void flag(Text name, bool& value, Text /*help*/) override {
    if (const auto field = take(name)) value = field->flag();
  }

  void text(Text name, std::string& value, Text /*help*/) override {
    if (const auto field = take(name)) value = field->text();
  }

  void rows(Text name, std::vector<std::string>& value, Text /*help*/) override {
    const auto field = take(name);
    if (!field) return;
    if (field->size() < 0) field->refuse("a list of rows of text");
    value.clear();
    for (std::ptrdiff_t row = 0; row < field->size(); ++row) {
      value.push_back(field->item(row, fmt::format("{}, row {}", field->name(), row + 1)).text());
    }
  }

  void cell(Text name, Cell& value, Text /*help*/) override {
    const auto field = take(name);
    if (!field) return;
    if (field->size() != 2) field->refuse("a cell, [x, y]");
    value.x = static_cast<int>(field->item(0).integer(-farthest_cell, farthest_cell));
    value.y = static_cast<int>(field->item(1).integer(-farthest_cell, farthest_cell));
  }

  void ids(Text name, std::vector<PieceId>& value, int count, Text /*help*/) override {
    const auto field = take(name);
    if (!field || !field->given()) return;
    if (field->size() != count) field->refuse(fmt::format("a list of {} piece ids", count));
    value.clear();
    for (int i = 0; i < count; ++i) {
      value.push_back(PieceId{field->item(i).integer(0, max_safe_integer)});
    }
  }

  /// Call once every field has been read.
  void refuse_unknown(const Field& object, const std::string& prefix = "") const {
    for (const std::string& key : object.keys()) {
      const std::string name = prefix + key;
      if (key.find('.') != std::string::npos) {
        throw Invalid(fmt::format("{} has no field {}; a dotted name stands for a nested object",
                                  object.name(), excerpt(key)));
      }
      if (std::ranges::find(known_, name) != known_.end()) continue;
      const auto inside = [&](const std::string& known) { return known.starts_with(name + "."); };
      if (std::ranges::none_of(known_, inside)) {
        throw Invalid(fmt::format("{} has no field {}; the fields are: {}", object.name(),
                                  excerpt(key), fmt::join(known_, ", ")));
      }
      refuse_unknown(object[key], name + ".");
    }
  }

 protected:
  void option(Text name, int& index, Options options, Text /*help*/) override {
    if (const auto field = take(name)) index = field->choice(options);
  }

  void items(Text name, Items& list, Range count, Text /*help*/) override {
    const auto field = take(name);
    if (!field) return;
    if (!count.contains(field->size())) {
      field->refuse(fmt::format("a list of {} to {} items", count.min, count.max));
    }
    list.resize(0);
    list.resize(static_cast<int>(field->size()));
    for (int index = 0; index < list.size(); ++index) {
      const Field item = field->item(index);
      Reader reader(item, missing_);
      list.describe(index, reader);
      if (!reader.known_.empty()) reader.refuse_unknown(item);
    }
  }

 private:
  std::optional<Field> take(Text name) {
    if (name.empty()) return *object_;
    if (missing_ == Missing::keeps_default) known_.emplace_back(name);
    Field field = *object_;
    for (std::size_t dot = name.find('.'); dot != Text::npos; dot = name.find('.')) {
      field = field[name.substr(0, dot)];
      name.remove_prefix(dot + 1);
    }
    field = field[name];
    if (!field.given() && missing_ == Missing::keeps_default) return std::nullopt;
    return field;
  }

  const Field* object_;
  Missing missing_;
  std::vector<std::string> known_;
};

}  // namespace

std::any read_config(const GameType& game, const Field& config) {
  std::any read = game.default_config;
  Reader reader(config, Reader::Missing::keeps_default);
  game.describe_config(read, reader);
  reader.refuse_unknown(config);
  return read;
}

std::any read_action(const GameType& game, const Field& action) {
  if (!action.given()) action.refuse("a JSON object");
  std::any read = game.default_action;
  Reader reader(action, Reader::Missing::is_refused);
  game.describe_action(read, reader);
  return read;
}

}  // namespace gridstep::proto
