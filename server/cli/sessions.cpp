#include <fmt/chrono.h>
#include <fmt/format.h>

#include <iostream>

#include "proto/recording/lines.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/stores.hpp"

namespace gridstep::cli {

Exit sessions(const SessionsOptions& options, const proto::Catalog& /*catalog*/) {
  const std::unique_ptr<server::Store> store = read_store(options.store, options.data);
  constexpr std::string_view row = "{:32}  {:20}  {:10}  {:8}  {:>8}  {}\n";
  std::cout << fmt::format(row, "SESSION", "CREATED", "GAME", "CLOCK", "TICK", "STATE");
  store->list([&](const server::SessionSummary& session) {
    const server::SessionInfo& info = session.info;
    const server::Entry progress = session.progress.value_or(server::Entry{});
    const bool ended = progress.kind == server::Entry::Kind::end;
    std::cout << fmt::format(row, info.id, fmt::format("{:%FT%TZ}", fmt::gmtime(info.created)),
                             info.game, info.lockstep ? "lockstep" : "realtime", progress.tick,
                             ended ? "ended, " + proto::reason_in(progress.text) : "open");
  });
  return Exit::fine;
}

}  // namespace gridstep::cli
