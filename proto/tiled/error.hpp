#pragma once

#include <set>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gridstep::tiled {

/// A map that can't be imported. The message goes to the user.
class MapError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file's own text, made fit for a message: in quotes, escaped, and cut if it is long.
std::string quote(std::string_view text);

/// The first few of them, each in quotes; or `none`.
template <class Text>
std::string list_of(const std::set<Text>& names) {
  constexpr int longest = 20;
  std::string list;
  for (int listed = 0; const std::string_view name : names) {
    if (++listed > longest) return list + ", ...";
    list += (list.empty() ? "" : ", ") + quote(name);
  }
  return list.empty() ? "none" : list;
}

/// Runs `work`, and puts `place` before the message of a `MapError` from it.
template <class Work>
decltype(auto) within(const std::string& place, Work work) {
  try {
    return work();
  } catch (const MapError& error) {
    throw MapError(place + ": " + error.what());
  }
}

}  // namespace gridstep::tiled
