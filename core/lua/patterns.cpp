// A pattern can make Lua backtrack for years in one call, where nothing can stop it. So each search
// is first rehearsed here, with every step charged.

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

#include "core/lua/libraries.hpp"

namespace gridstep::lua {
namespace {

using Text = std::string_view;
constexpr std::size_t no_match = Text::npos;

bool in_class(unsigned char letter, unsigned char name) {
  constexpr Text names = "acdglpsuwx";
  const std::array<int (*)(int), names.size()> tests{::isalpha, ::iscntrl, ::isdigit, ::isgraph,
                                                     ::islower, ::ispunct, ::isspace, ::isupper,
                                                     ::isalnum, ::isxdigit};
  const std::size_t which = names.find(static_cast<char>(::tolower(name)));
  if (which == Text::npos) return letter == name;
  return (tests.at(which)(letter) != 0) == (::islower(name) != 0);
}

// The length of the item at the start of a pattern, without its quantifier.
std::size_t item_length(Text pattern) {
  if (pattern.front() != '[')
    return std::min<std::size_t>(pattern.front() == '%' ? 2 : 1, pattern.size());
  std::size_t end = pattern.starts_with("[^") ? 2 : 1;
  do {
    end += end < pattern.size() && pattern[end] == '%' ? 2U : 1U;
  } while (end < pattern.size() && pattern[end] != ']');
  return std::min(end + 1, pattern.size());
}

bool fits(Text item, char any) {
  const auto letter = static_cast<unsigned char>(any);
  const auto at = [&](std::size_t index) { return static_cast<unsigned char>(item[index]); };
  if (item.size() == 1) return item == "." || at(0) == letter;
  if (item.front() == '%') return in_class(letter, at(1));
  const bool is_negated = item[1] == '^';
  for (std::size_t index = is_negated ? 2 : 1; index + 1 < item.size(); ++index) {
    bool is_in = at(index) == letter;
    if (item[index] == '%') {
      is_in = in_class(letter, at(++index));
    } else if (item[index + 1] == '-' && index + 3 < item.size()) {
      is_in = at(index) <= letter && letter <= at(index + 2);
      index += 2;
    }
    if (is_in) return !is_negated;
  }
  return is_negated;
}

class Rehearsal {
 public:
  Rehearsal(lua_State* state, Text subject) : state_(state), subject_(subject) {}

  void search(Text pattern, std::size_t start, bool finds_all) {
    const bool is_anchored = pattern.starts_with('^');
    for (std::size_t at = start; at <= subject_.size();) {
      const std::size_t end = match(pattern.substr(is_anchored ? 1 : 0), at, 0);
      if (is_anchored || (end != no_match && !finds_all)) return;
      at = end != no_match && end > at ? end : at + 1;
    }
  }

 private:
  bool takes(Text item, std::size_t at) const {
    charge_or_stop(state_, 1 + std::ssize(item) / 4);
    return at < subject_.size() && fits(item, subject_[at]);
  }

  std::size_t past_balanced(char open, char close, std::size_t at) const {
    if (at >= subject_.size() || subject_[at] != open) return no_match;
    for (int depth = 1; takes(".", ++at);) {
      if (subject_[at] == close && --depth == 0) return at + 1;
      if (subject_[at] == open && open != close) ++depth;
    }
    return no_match;
  }

  bool is_frontier(Text set, std::size_t at) const {
    return !fits(set, at > 0 ? subject_[at - 1] : '\0') &&
           fits(set, at < subject_.size() ? subject_[at] : '\0');
  }

  std::size_t match_repeated(Text item, char quantifier, Text rest, std::size_t at, int depth) {
    if (quantifier == '-') {
      for (;; ++at) {
        if (const std::size_t end = match(rest, at, depth); end != no_match) return end;
        if (!takes(item, at)) return no_match;
      }
    }
    std::size_t count = 0;
    while ((quantifier != '?' || count == 0) && takes(item, at + count)) ++count;
    for (std::size_t left = count + 1; left-- > (quantifier == '+' ? 1U : 0U);) {
      if (const std::size_t end = match(rest, at + left, depth); end != no_match) return end;
    }
    return no_match;
  }

  static bool is_reference(Text item) {
    return item.size() == 2 && item[0] == '%' && in_class(static_cast<unsigned char>(item[1]), 'd');
  }

  // Where the match ends. A reference to a capture is taken for any text.
  std::size_t match(Text pattern, std::size_t at, int depth) {
    constexpr int deepest = 200;  // Lua gives up here.
    while (at != no_match && !pattern.empty() && depth < deepest) {
      charge_or_stop(state_, 1);
      const Text item = pattern.substr(0, item_length(pattern));
      pattern.remove_prefix(item.size());
      if (item == "(" || item == ")") continue;
      if (item == "$" && pattern.empty()) return at == subject_.size() ? at : no_match;
      if (item == "%b" && pattern.size() >= 2) {
        at = past_balanced(pattern[0], pattern[1], at);
        pattern.remove_prefix(2);
      } else if (item == "%f" && !pattern.empty()) {
        if (!is_frontier(pattern.substr(0, item_length(pattern)), at)) return no_match;
        pattern.remove_prefix(item_length(pattern));
      } else if (is_reference(item)) {
        return match_repeated(".", '-', pattern, at, depth + 1);
      } else if (pattern.find_first_of("*+-?") == 0) {
        return match_repeated(item, pattern[0], pattern.substr(1), at, depth + 1);
      } else {
        at = takes(item, at) ? at + 1 : no_match;
      }
    }
    return at;
  }

  lua_State* state_;
  Text subject_;
};

Text text_at(lua_State* state, int index) {
  std::size_t length = 0;
  const char* letters = luaL_checklstring(state, index, &length);
  return {letters, length};
}

std::size_t start_in(lua_State* state, Text subject) {
  const lua_Integer given = luaL_optinteger(state, 3, 1);
  return static_cast<std::size_t>(
      std::max<lua_Integer>(given < 0 ? std::ssize(subject) + given : given - 1, 0));
}

template <bool FindsAll, bool HasStart>
int search(lua_State* state) {
  const Text subject = text_at(state, 1);
  Rehearsal(state, subject)
      .search(text_at(state, 2), HasStart ? start_in(state, subject) : 0, FindsAll);
  return call_original(state);
}

int find(lua_State* state) {
  if (lua_toboolean(state, 4) == 0) return search<false, true>(state);
  constexpr std::int64_t comparisons_per_instruction = 1024;
  charge_or_stop(state, std::ssize(text_at(state, 1)) * std::ssize(text_at(state, 2)) /
                            comparisons_per_instruction);
  return call_original(state);
}

}  // namespace

void open_patterns(lua_State* state) {
  wrap(state, "string", "find", find);
  wrap(state, "string", "match", search<false, true>);
  wrap(state, "string", "gmatch", search<true, true>);
  wrap(state, "string", "gsub", search<true, false>);
}

}  // namespace gridstep::lua
