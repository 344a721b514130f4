#include "server/cli/verify_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "proto/recording/lines.hpp"
#include "server/cli/parallel.hpp"
#include "server/cli/progress_bar.hpp"
#include "server/cli/stores.hpp"
#include "server/cli/time_span.hpp"
#include "server/ports/executor.hpp"
#include "server/replay/rebuild.hpp"

namespace gridstep::cli {
namespace {

using tools::FileReport;
using Outcome = FileReport::Outcome;

// A session runs its own script, unless one is given for its game.
Header header_to_try(const server::LogReader& log, const VerifyOptions& options,
                     const proto::Catalog& catalog) {
  std::vector<const GameType*> given = catalog.current();
  given.resize(options.scripts);
  const auto is_its_game = [&](const GameType* game) {
    return game->about.name.view() == log.info().game;
  };
  if (std::ranges::none_of(given, is_its_game)) return server::header_of(log, catalog);
  return proto::read_header_line(log.info().header, catalog);
}

FileReport check(server::Store& store, const std::string& id, const VerifyOptions& options,
                 const proto::Catalog& catalog) try {
  server::LogReader log(store, id);
  server::Rebuild(log, header_to_try(log, options, catalog)).skip_to(never, Budget());
  return {id};
} catch (const server::Departure& departure) {
  return {id, Outcome::differs,
          fmt::format("tick {}: the hashes differ{}", departure.differs,
                      departure.differs > 0
                          ? fmt::format("; they agreed after tick {}", departure.agreed)
                          : "")};
} catch (const proto::Refusal& refusal) {
  // A running server may have deleted it meanwhile.
  if (refusal.code == proto::ErrorCode::unknown_session) return {};
  return {id, Outcome::differs, refusal.what()};
} catch (const proto::Invalid& invalid) {
  return {id, Outcome::differs, invalid.what()};
} catch (const std::exception& error) {
  return {id, Outcome::unreadable, error.what()};
}

}  // namespace

std::vector<FileReport> verify_store(const VerifyOptions& options, const proto::Catalog& catalog) {
  const TimeSpan span(options.since, options.until);
  const std::unique_ptr<server::Store> store = read_store(options.store, options.data);
  std::vector<FileReport> reports;
  store->list([&](const server::SessionSummary& session) {
    const server::SessionInfo& info = session.info;
    if ((options.game.empty() || info.game == options.game) && info.created >= span.since &&
        info.created < span.until)
      reports.push_back({info.id});
  });
  // A mistyped name must not pass for a clean run.
  if (reports.empty() && !options.game.empty()) catalog.latest(options.game);

  ProgressBar progress;
  std::mutex mutex;
  std::int64_t done = 0;
  in_parallel(std::ssize(reports), options.threads, [&](std::int64_t index) {
    FileReport& report = reports[static_cast<std::size_t>(index)];
    report = check(*store, report.file, options, catalog);
    const std::scoped_lock lock(mutex);
    ++done;
    progress.show(static_cast<double>(done) / static_cast<double>(reports.size()), done);
    return true;
  });
  std::erase_if(reports, [](const FileReport& report) { return report.file.empty(); });
  return reports;
}

}  // namespace gridstep::cli
