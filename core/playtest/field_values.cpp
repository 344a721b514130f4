#include "core/playtest/field_values.hpp"

#include <utility>

namespace gridstep {
namespace {

template <class Visit>
class EachField final : public Fields {
 public:
  explicit EachField(Visit visit) : visit_(std::move(visit)) {}

  void integer(Text name, int& value, Range /*range*/, Text /*help*/) override {
    visit_(name, value);
  }
  void flag(Text name, bool& value, Text /*help*/) override { visit_(name, value); }
  void text(Text name, std::string& value, Text /*help*/) override { visit_(name, value); }
  void rows(Text name, std::vector<std::string>& value, Text /*help*/) override {
    visit_(name, value);
  }
  void cell(Text name, Cell& value, Text /*help*/) override { visit_(name, value); }
  void ids(Text name, std::vector<PieceId>& value, int /*count*/, Text /*help*/) override {
    visit_(name, value);
  }

 protected:
  void option(Text name, int& index, Options /*options*/, Text /*help*/) override {
    visit_(name, index);
  }

 private:
  Visit visit_;
};

}  // namespace

FieldValues values_of(Describe describe, std::any object) {
  FieldValues values;
  EachField collect([&](std::string_view name, const auto& value) { values.emplace(name, value); });
  describe(object, collect);
  return values;
}

std::any with_values(Describe describe, std::any object, const FieldValues& values) {
  EachField assign([&]<class Type>(std::string_view name, Type& value) {
    const auto found = values.find(name);
    if (found == values.end()) return;
    if (const Type* given = std::get_if<Type>(&found->second)) value = *given;
  });
  describe(object, assign);
  return object;
}

}  // namespace gridstep
