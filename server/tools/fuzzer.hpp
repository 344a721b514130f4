#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>

#include "core/playtest/shrinker.hpp"
#include "proto/wire/catalog.hpp"

namespace gridstep::tools {

/// How much was played.
struct Mileage {
  std::int64_t sessions = 0;
  std::int64_t commands = 0;
  std::int64_t frames = 0;
  Tick ticks = 0;

  Mileage& operator+=(const Mileage& more);
};

struct FuzzedSession {
  Mileage mileage;
  /// Not yet shrunk.
  std::optional<Finding> finding;
};

/// Plays a game at random and checks all that can be checked. It may be shared between threads.
class Fuzzer {
 public:
  /// Which parts of the header are drawn anew for each session.
  struct Varies {
    bool config = true;
    bool seats = true;
  };

  Fuzzer(const proto::Catalog& catalog, Header header, Varies varies);

  /// The seed decides all about the session. Throws a `ConfigError`.
  FuzzedSession play(const std::string& seed) const;
  Finding shrink(Finding finding) const;

 private:
  Header draw_header(const std::string& seed, Random& random) const;
  Audit check(const Scenario& scenario) const;

  const proto::Catalog& catalog_;
  Header header_;
  Varies varies_;
};

/// For a developer to read: what failed, and the config and the commands that lead there.
std::string explain(const Finding& finding);
/// The full form, up to the failure.
void write_recording(const Finding& finding, std::ostream& out);

}  // namespace gridstep::tools
