#include "proto/wire/levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"

namespace gridstep::proto {
namespace {

// Each number is padded with zeros to one length.
std::string sort_key_of(std::string_view name) {
  constexpr std::size_t width = 20;
  constexpr std::string_view digits = "0123456789";
  std::string key;
  while (!name.empty()) {
    const std::size_t length = std::min(name.find_first_not_of(digits), name.size());
    if (length > 0) key.append(width - std::min(length, width), '0');
    key += name.substr(0, std::max<std::size_t>(length, 1));
    name.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return key;
}

}  // namespace

std::vector<std::string> level_ids(const About& about) {
  std::vector<std::string> ids = about.level_ids;
  while (ids.size() < about.levels.size()) ids.push_back(std::to_string(ids.size() + 1));
  ids.resize(about.levels.size());
  return ids;
}

std::any level_config(const GameType& game, const std::string& id) {
  const std::vector<std::string> ids = level_ids(game.about);
  const auto found = std::ranges::find(ids, id);
  if (found == ids.end()) {
    throw Invalid(fmt::format("{} has no level {}; {}", game.about.name.view(), excerpt(id),
                              ids.empty()
                                  ? "it has no levels"
                                  : fmt::format("its levels go from {} to {}", excerpt(ids.front()),
                                                excerpt(ids.back()))));
  }
  const Document level(game.about.levels.at(static_cast<std::size_t>(found - ids.begin())));
  return read_config(game, level.root("config"));
}

std::string config_text(const GameType& game, std::any config) {
  return dump(write_config(game, std::move(config)));
}

bool is_earlier_name(std::string_view a, std::string_view b) {
  return std::pair(sort_key_of(a), a) < std::pair(sort_key_of(b), b);
}

}  // namespace gridstep::proto
