#include "gridstep/fields.hpp"

#include <utility>

namespace gridstep {

class Fields::Prefixed final : public Fields {
 public:
  Prefixed(Fields& outer, std::string prefix) : outer_(outer), prefix_(std::move(prefix)) {}

  void integer(Text name, int& value, Range range, Text help) override {
    outer_.integer(whole(name), value, range, help);
  }
  void flag(Text name, bool& value, Text help) override { outer_.flag(whole(name), value, help); }
  void text(Text name, std::string& value, Text help) override {
    outer_.text(whole(name), value, help);
  }
  void rows(Text name, std::vector<std::string>& value, Text help) override {
    outer_.rows(whole(name), value, help);
  }
  void cell(Text name, Cell& value, Text help) override { outer_.cell(whole(name), value, help); }
  void ids(Text name, std::vector<PieceId>& value, int count, Text help) override {
    outer_.ids(whole(name), value, count, help);
  }

 protected:
  void option(Text name, int& index, Options options, Text help) override {
    outer_.option(whole(name), index, options, help);
  }

 private:
  std::string whole(Text name) const {
    return name.empty() ? prefix_ : prefix_ + "." + std::string(name);
  }

  Fields& outer_;
  std::string prefix_;
};

void Fields::items(Text name, Items& list, Range count, Text help) {
  int size = list.size();
  integer(name, size, count, help);
  list.resize(size);
  for (int index = 0; index < size; ++index) {
    Prefixed item(*this, std::string(name) + "." + std::to_string(index));
    list.describe(index, item);
  }
}

}  // namespace gridstep
