#pragma once

#include "proto/wire/catalog.hpp"
#include "server/access/access.hpp"
#include "server/budgets/metrics.hpp"
#include "server/budgets/quota.hpp"
#include "server/budgets/shares.hpp"
#include "server/ports/entropy.hpp"
#include "server/ports/executor.hpp"
#include "server/ports/journal.hpp"
#include "server/ports/limits.hpp"

namespace gridstep::server {

class ScriptLoader;

/// What all of a node's threads share: its ports, and its budgets.
struct Services {
  const proto::Catalog& catalog;
  Store& store;
  Journal& journal;
  const Time& time;
  Entropy& entropy;
  Limits limits;
  Access access{{}, time};
  /// Null without `--watch`.
  const ScriptLoader* watched = nullptr;

  Metrics metrics{};
  Shares shares{limits, time};
  Quota sessions{"sessions", limits.sessions, limits.sessions_per_address};
  Quota connections{"connections", limits.connections, limits.connections_per_address};
  Quota tickets{"players waiting for a match", limits.tickets, limits.tickets_per_address};
  Quota relays{"relayed connections", limits.connections, limits.connections};
  Quota uploads{"recordings being run", limits.uploads, limits.uploads_per_address};
  Quota held_bytes{"bytes held for slow readers", limits.held_bytes, limits.held_bytes_per_address};
};

}  // namespace gridstep::server
