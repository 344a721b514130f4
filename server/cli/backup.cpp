#include "server/store/sqlite/backup.hpp"

#include <fmt/format.h>

#include <csignal>
#include <iostream>

#include "server/cli/commands.hpp"

namespace gridstep::cli {

Exit backup(const BackupOptions& options, const proto::Catalog& /*catalog*/) {
  if (!options.store.empty()) {
    throw std::runtime_error(
        "backup copies a --data folder; for --store use PostgreSQL's own tools, such as "
        "pg_basebackup (see docs/cluster.md)");
  }
  // A file that can't grow is then an error like a full disk, and its draft is removed.
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  const std::int64_t sessions = server::back_up_sqlite_store(options.data, options.copy);
  std::cout << fmt::format("copied {} session{} from {} to {}\n", sessions,
                           sessions == 1 ? "" : "s", options.data, options.copy);
  return Exit::fine;
}

}  // namespace gridstep::cli
