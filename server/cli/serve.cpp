#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <csignal>
#include <iostream>

#include "server/cli/commands.hpp"
#include "server/cli/descriptors.hpp"
#include "server/store/sqlite_store.hpp"

namespace gridstep::cli {

Exit serve(const ServeOptions& options, const proto::Catalog& catalog) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("gridstep"));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v", spdlog::pattern_time_type::utc);
  std::ignore = std::signal(SIGPIPE, SIG_IGN);  // Whoever reads the log may go away.
  allow_all_descriptors();

  const std::unique_ptr<server::Store> store = server::open_sqlite_store(options.data);
  server::run_server(options.server, catalog, *store, [](const std::string& url) {
    std::cout << "listening on " << url << '\n' << std::flush;
  });
  return Exit::fine;
}

}  // namespace gridstep::cli
