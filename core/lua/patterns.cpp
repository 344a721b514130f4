// A pattern can make Lua backtrack for years in one call, where nothing can stop it. So each search
// is first rehearsed here, with every step charged.

#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>
#include <limits>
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
  Rehearsal(lua_State* state, Text subject, std::int64_t instructions_per_match = 0)
      : state_(state), subject_(subject), instructions_per_match_(instructions_per_match) {}

  /// Gives where the search would go on.
  std::size_t search(Text pattern, std::size_t at, lua_Integer matches, bool may_anchor = true) {
    const bool is_anchored = may_anchor && pattern.starts_with('^');
    while (at <= subject_.size() && matches > 0) {
      const std::size_t end = match(pattern.substr(is_anchored ? 1 : 0), at, 0);
      if (end != no_match) charge_or_stop(state_, instructions_per_match_);
      matches = is_anchored ? 0 : matches - (end == no_match ? 0 : 1);
      at = end != no_match && end > at ? end : at + 1;
    }
    return at;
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
  std::int64_t instructions_per_match_;
};

Text text_at(lua_State* state, int index) {
  std::size_t length = 0;
  const char* letters = luaL_checklstring(state, index, &length);
  return {letters, length};
}

std::size_t start_in(lua_State* state, Text subject) {
  keep_start_in_reach(state, 3);
  const lua_Integer given = luaL_optinteger(state, 3, 1);
  return static_cast<std::size_t>(std::clamp<lua_Integer>(
      given < 0 ? std::ssize(subject) + given : given - 1, 0, std::ssize(subject) + 1));
}

constexpr lua_Integer all_matches = std::numeric_limits<lua_Integer>::max();

int search_from_start(lua_State* state, lua_Integer matches) {
  const Text subject = text_at(state, 1);
  Rehearsal(state, subject).search(text_at(state, 2), start_in(state, subject), matches);
  return call_original(state);
}

int match_once(lua_State* state) {
  return search_from_start(state, 1);
}

int substitute(lua_State* state) {
  const Text subject = text_at(state, 1);
  const Text pattern = text_at(state, 2);
  if (Machine::of(state).is_before_engine_3()) {
    Rehearsal(state, subject).search(pattern, 0, all_matches);
  } else {
    const lua_Integer most =
        std::clamp<lua_Integer>(luaL_optinteger(state, 4, all_matches), 0, all_matches / 2);
    const std::int64_t replacement =
        lua_isstring(state, 3) != 0 ? std::ssize(text_at(state, 3)) : 0;
    // Lua doesn't count an empty match that follows another, and the rehearsal does.
    Rehearsal(state, subject, replacement / 2).search(pattern, 0, 2 * most - 1);
  }
  return call_original(state);
}

// Its upvalues are Lua's iterator, the subject, the pattern, and how far the rehearsal has come.
int next_match(lua_State* state) {
  const auto at = static_cast<std::size_t>(lua_tointeger(state, lua_upvalueindex(4)));
  // Two, since Lua skips an empty match that follows another.
  const std::size_t next = Rehearsal(state, text_at(state, lua_upvalueindex(2)))
                               .search(text_at(state, lua_upvalueindex(3)), at, 2, false);
  lua_pushinteger(state, static_cast<lua_Integer>(next));
  lua_replace(state, lua_upvalueindex(4));
  lua_settop(state, 0);
  lua_pushvalue(state, lua_upvalueindex(1));
  lua_call(state, 0, LUA_MULTRET);
  return lua_gettop(state);
}

int match_each(lua_State* state) {
  if (Machine::of(state).is_before_engine_3()) return search_from_start(state, all_matches);
  const std::size_t start = start_in(state, text_at(state, 1));
  text_at(state, 2);
  lua_settop(state, 3);
  for (const int index : {lua_upvalueindex(1), 1, 2, 3}) lua_pushvalue(state, index);
  lua_call(state, 3, 1);
  lua_pushvalue(state, 1);
  lua_pushvalue(state, 2);
  lua_pushinteger(state, static_cast<lua_Integer>(start));
  lua_pushcclosure(state, next_match, 4);
  return 1;
}

// Lua's own plain search can take the product of the two lengths, and `memmem` takes their sum.
int find_plain(lua_State* state, Text subject, Text part) {
  constexpr std::int64_t bytes_per_instruction = 16;
  const std::size_t start = start_in(state, subject);
  const Text rest = subject.substr(std::min(start, subject.size()));
  const auto* const found = static_cast<const char*>(
      start > subject.size() ? nullptr
                             : ::memmem(rest.data(), rest.size(), part.data(), part.size()));
  charge_or_stop(state, ((found ? found - rest.data() : std::ssize(rest)) + std::ssize(part)) /
                            bytes_per_instruction);
  if (!found) return lua_pushnil(state), 1;
  lua_pushinteger(state, found - subject.data() + 1);
  lua_pushinteger(state, found - subject.data() + std::ssize(part));
  return 2;
}

int find(lua_State* state) {
  const Text subject = text_at(state, 1);
  const Text pattern = text_at(state, 2);
  const bool is_plain = lua_toboolean(state, 4) != 0;
  if (!Machine::of(state).is_before_engine_3() &&
      (is_plain || pattern.find_first_of("^$*+?.([%-") == Text::npos)) {
    return find_plain(state, subject, pattern);
  }
  if (!is_plain) return match_once(state);
  constexpr std::int64_t comparisons_per_instruction = 1024;
  charge_or_stop(state, std::ssize(subject) * std::ssize(pattern) / comparisons_per_instruction);
  return call_original(state);
}

}  // namespace

void open_patterns(lua_State* state) {
  wrap(state, "string", "find", find);
  wrap(state, "string", "match", match_once);
  wrap(state, "string", "gmatch", match_each);
  wrap(state, "string", "gsub", substitute);
}

}  // namespace gridstep::lua
