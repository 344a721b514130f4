#include "proto/tiled/names.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

namespace gridstep::tiled {
namespace {

using dungeon::Tile;
using Words = std::vector<std::string>;

constexpr auto synonyms = std::to_array<dungeon::Meaning>({
    {Tile::player, "hero"},
    {Tile::goblin, "enemy"},
    {Tile::goblin, "monster"},
    {Tile::coin, "gold"},
    {Tile::exit, "goal"},
    {Tile::exit, "stairs"},
    {Tile::leather, "armour"},
    {Tile::leather, "armor"},
    {Tile::dagger, "weapon"},
});

// `PlayerStart_2` is "player" and "start".
Words words_in(std::string_view label) {
  Words words;
  int before = 0;
  for (const char letter : label) {
    const int code = static_cast<unsigned char>(letter);
    if (std::isalpha(code) != 0) {
      const bool hump = std::islower(before) != 0 && std::isupper(code) != 0;
      if (std::isalpha(before) == 0 || hump) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(code));
    }
    before = code;
  }
  return words;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

bool says_solid(std::string_view word) {
  return is_among(word, {"wall", "walls", "solid", "solids"}) || word.starts_with("collision") ||
         word.starts_with("collid");
}

bool is_denied(const Words& words, std::size_t index) {
  return index > 0 && is_among(words[index - 1], {"no", "non", "not", "without"});
}

bool says_start(const std::string& word) {
  return word == "start" || word == "spawn";
}

// The last word counts, so a "door key" is a key and an "enemy path" is nothing.
std::optional<Tile> last_word_of(Words words) {
  std::erase_if(words, [](const std::string& word) { return says_start(word) || word == "point"; });
  if (words.empty()) return std::nullopt;
  const auto matches = [&](const dungeon::Meaning& meaning) {
    return words.back() == meaning.name.view() || words.back() == meaning.name.str() + "s";
  };
  for (const dungeon::Meaning& meaning : dungeon::legend) {
    if (matches(meaning) && meaning.tile != Tile::floor) return meaning.tile;
  }
  for (const dungeon::Meaning& meaning : synonyms) {
    if (matches(meaning)) return meaning.tile;
  }
  return std::nullopt;
}

bool is_bare_start(const Words& words) {
  return !words.empty() && says_start(words.front()) &&
         (words.size() == 1 || (words.size() == 2 && words.back() == "point"));
}

// An enemy that is called "ogre" is one, but an enemy that is called "key" is still an enemy.
bool refines(Tile specific, Tile general) {
  return (general == Tile::goblin && specific == Tile::ogre) ||
         (general == Tile::dagger && specific == Tile::sword) ||
         (general == Tile::leather && specific == Tile::mail);
}

}  // namespace

std::optional<Tile> meaning_of(std::string_view type, std::string_view name) {
  const Words type_words = words_in(type);
  const Words name_words = words_in(name);
  const std::optional<Tile> by_type = last_word_of(type_words);
  const std::optional<Tile> by_name = last_word_of(name_words);
  if (by_name && (!by_type || refines(*by_name, *by_type))) return by_name;
  if (by_type) return by_type;
  if (is_bare_start(type_words) || is_bare_start(name_words)) return Tile::player;
  return std::nullopt;
}

std::optional<bool> named_like_walls(std::string_view layer) {
  const Words words = words_in(layer);
  std::optional<bool> solid;
  for (std::size_t n = 0; n < words.size(); ++n) {
    if (says_solid(words[n])) solid = solid.value_or(false) || !is_denied(words, n);
  }
  return solid;
}

bool named_like_water(std::string_view layer) {
  return last_word_of(words_in(layer)) == Tile::water;
}

bool named_like_floor(std::string_view layer) {
  return std::ranges::any_of(words_in(layer), [](const std::string& word) {
    return is_among(word, {"floor", "floors", "ground", "background"});
  });
}

std::optional<bool> called_solid(std::string_view label) {
  const Words words = words_in(label);
  if (words.empty() || !says_solid(words.back())) return std::nullopt;
  return !is_denied(words, words.size() - 1);
}

std::optional<bool> property_means_solid(std::string_view property) {
  Words words = words_in(property);
  if (!words.empty() && is_among(words.front(), {"is", "has", "can"})) words.erase(words.begin());
  const bool denied = words.size() == 2 && is_denied(words, 1);
  if (words.size() != 1 && !denied) return std::nullopt;
  if (is_among(words.back(), {"walkable", "passable"})) return denied;
  if (says_solid(words.back()) ||
      is_among(words.back(), {"blocked", "blocking", "impassable", "obstacle"})) {
    return !denied;
  }
  return std::nullopt;
}

std::optional<bool> flag_in(std::string_view text) {
  const Words words = words_in(text);
  if (words.size() != 1) return std::nullopt;
  if (is_among(words.front(), {"true", "yes", "on", "solid"})) return true;
  if (is_among(words.front(), {"false", "no", "off", "none"})) return false;
  return std::nullopt;
}

}  // namespace gridstep::tiled
