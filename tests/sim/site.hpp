#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include "server/conformance/seeded_entropy.hpp"
#include "server/store/memory/memory_database.hpp"
#include "sim/ledger.hpp"
#include "sim/machine.hpp"
#include "sim/receiver.hpp"

namespace gridstep::sim {

inline constexpr const char* admin_key = "the admin key of the simulated backend";
inline constexpr const char* jwt_secret = "the secret that signs the simulated tokens";
/// No machine's wall clock is further off.
inline constexpr Duration most_clock_error = 20s;

/// All of one run: a studio's machines and its database, and what its players have in common.
struct Site {
  Site(const proto::Catalog& games, std::uint64_t seed, bool traces)
      : catalog(games), loop(seed, traces), entropy(seed) {}

  Machine& machine(const std::string& name) {
    return *std::ranges::find(machines, name, &Machine::name);
  }
  bool is_cluster() const { return has_shared_store; }

  const proto::Catalog& catalog;
  EventLoop loop;
  test::SeededEntropy entropy;
  server::MemoryDatabase database{[this] { return loop.now(); }};
  Ledger ledger{loop, database};
  Receiver receiver{*this};
  server::Node::Options options;
  bool has_shared_store = false;
  std::deque<Machine> machines;
  /// Every connection that a fault may cut.
  std::vector<std::weak_ptr<Connection>> connections;
  /// The store rejects each entry for it.
  std::string damaged_session;

  /// The faults have stopped, and had time to wear off: every request must now be answered.
  bool is_calm = false;
  /// Nobody begins anything new.
  bool is_closing = false;
  /// Sessions with a seat for somebody, and for whom: a name, or empty for anyone.
  std::vector<std::pair<std::string, std::string>> invitations;
};

}  // namespace gridstep::sim
