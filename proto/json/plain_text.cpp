#include "proto/json/plain_text.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"

namespace gridstep::proto {
namespace {

// Whether it stands for itself as a JSON key or string. A dot would stand for a nested object.
bool is_plain(std::string_view word) {
  return std::ranges::all_of(word, [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '.';
  });
}

class PlainReader final : public Fields {
 public:
  explicit PlainReader(PlainText& text) : text_(text) {}
  bool finish() { return fits_ && !first_ && text_.literal("}"); }

  void integer(Text name, int& value, Range range, Text /*help*/) override {
    fits_ = key(name) && text_.integer(value, range.min, range.max);
  }
  void flag(Text name, bool& value, Text /*help*/) override {
    fits_ = key(name);
    value = text_.literal("true");
    fits_ = fits_ && (value || text_.literal("false"));
  }
  void text(Text /*name*/, std::string& /*value*/, Text /*help*/) override { fits_ = false; }
  void rows(Text /*name*/, std::vector<std::string>& /*value*/, Text /*help*/) override {
    fits_ = false;
  }
  void cell(Text name, Cell& value, Text /*help*/) override {
    fits_ = key(name) && text_.literal("[") && text_.integer(value.x, 0, max_board_side) &&
            text_.literal(",") && text_.integer(value.y, 0, max_board_side) && text_.literal("]");
  }
  void ids(Text name, std::vector<PieceId>& value, int count, Text /*help*/) override {
    if (const PlainText before = text_; !key(name)) {
      text_ = before;
      return;
    }
    value.resize(static_cast<std::size_t>(count));
    for (std::string_view separator = "["; PieceId & id : value) {
      fits_ = fits_ && text_.literal(std::exchange(separator, ",")) &&
              text_.integer(id, 0, max_safe_integer);
    }
    fits_ = fits_ && count > 0 && text_.literal("]");
  }

 protected:
  void option(Text name, int& index, Options options, Text /*help*/) override {
    fits_ = key(name) && text_.literal("\"");
    const PlainText before = text_;
    for (const Text& option : options) {
      text_ = before;
      if (!text_.literal(option) || !text_.literal("\"") || !is_plain(option)) continue;
      index = static_cast<int>(&option - options.begin());
      return;
    }
    fits_ = false;
  }

 private:
  bool key(Text name) {
    const bool found = fits_ && text_.literal(first_ ? "{\"" : ",\"") && text_.literal(name) &&
                       text_.literal("\":") && is_plain(name);
    if (found) first_ = false;
    return found;
  }

  PlainText& text_;
  bool first_ = true;
  bool fits_ = true;
};

class PlainWriter final : public Fields {
 public:
  std::optional<std::string> finish() && {
    if (!fits_ || out_.empty()) return std::nullopt;
    return std::move(out_ += '}');
  }

  void integer(Text name, int& value, Range /*range*/, Text /*help*/) override {
    fmt::format_to(key(name), FMT_COMPILE("{}"), value);
  }
  void flag(Text name, bool& value, Text /*help*/) override {
    fmt::format_to(key(name), FMT_COMPILE("{}"), value);
  }
  void text(Text /*name*/, std::string& /*value*/, Text /*help*/) override { fits_ = false; }
  void rows(Text /*name*/, std::vector<std::string>& /*value*/, Text /*help*/) override {
    fits_ = false;
  }
  void cell(Text name, Cell& value, Text /*help*/) override {
    fmt::format_to(key(name), FMT_COMPILE("[{},{}]"), value.x, value.y);
  }
  void ids(Text name, std::vector<PieceId>& value, int /*count*/, Text /*help*/) override {
    if (value.empty()) return;
    key(name);
    for (char separator = '['; const PieceId id : value) {
      out_ += std::exchange(separator, ',');
      out_ += std::to_string(static_cast<std::int64_t>(id));
    }
    out_ += ']';
  }

 protected:
  void option(Text name, int& index, Options options, Text /*help*/) override {
    fits_ = fits_ && index >= 0 && index < std::ssize(options) && is_plain(options.begin()[index]);
    if (fits_) fmt::format_to(key(name), FMT_COMPILE("\"{}\""), options.begin()[index]);
  }

 private:
  std::back_insert_iterator<std::string> key(Text name) {
    fits_ = fits_ && is_plain(name);
    out_.append(out_.empty() ? "{\"" : ",\"").append(name).append("\":");
    return std::back_inserter(out_);
  }

  std::string out_;
  bool fits_ = true;
};

}  // namespace

bool PlainText::hash(std::uint64_t& value) {
  constexpr std::size_t length = 16;
  if (rest_.size() < length) return false;
  const char* const last = rest_.data() + length;
  if (std::from_chars(rest_.data(), last, value, 16).ptr != last) return false;
  rest_.remove_prefix(length);
  return true;
}

bool PlainText::action(const GameType& game, std::any& value) {
  value = game.default_action;
  PlainReader reader(*this);
  game.describe_action(value, reader);
  return reader.finish();
}

bool PlainText::end_of_input(bool& repeat) {
  repeat = literal(R"(,"repeat":true)");
  return end("}");
}

std::int64_t PlainText::digits() {
  constexpr std::size_t most_digits = 15;
  std::int64_t number = 0;
  std::size_t count = 0;
  for (; count < rest_.size() && rest_[count] >= '0' && rest_[count] <= '9'; ++count) {
    if (count == most_digits) return -1;
    number = 10 * number + (rest_[count] - '0');
  }
  if (count == 0 || (count > 1 && rest_.front() == '0')) return -1;
  rest_.remove_prefix(count);
  return number;
}

std::string action_text(const GameType& game, std::any action) {
  PlainWriter writer;
  game.describe_action(action, writer);
  std::optional<std::string> text = std::move(writer).finish();
  return text ? *std::move(text) : dump(write_action(game, std::move(action)));
}

}  // namespace gridstep::proto
