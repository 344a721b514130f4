#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "core/lua/compile.hpp"

namespace gridstep::cli {

/// Where a game in Lua spends its time. While one exists, it takes the samples of all threads, so
/// it must outlast those that run scripts.
class Profile {
 public:
  /// Throws unless the game is a script.
  explicit Profile(const GameType& game);
  Profile(const Profile&) = delete;
  Profile& operator=(const Profile&) = delete;
  ~Profile();

  /// For `lua::Host`.
  static bool take_sample(const lua::SampledCall& call);

  /// The functions and the lines with the most samples.
  std::string text() const;

 private:
  /// A file, and a line in it.
  using Line = std::pair<std::string, int>;
  struct Samples {
    std::int64_t own = 0;
    /// With those in the functions that it calls.
    std::int64_t total = 0;
  };
  using Table = std::map<Line, Samples>;

  void add(const lua::SampledCall& call);
  std::string text_of(const Table& table, std::string_view heading) const;
  std::string source_of(const Line& line) const;

  const GameScript* script_;
  std::mutex mutex_;
  std::int64_t samples_ = 0;
  Table functions_;
  Table lines_;
};

}  // namespace gridstep::cli
