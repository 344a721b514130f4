#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <mutex>
#include <nlohmann/json.hpp>

#include "core/playtest/bots.hpp"
#include "proto/json/fields_json.hpp"
#include "proto/json/time_text.hpp"
#include "proto/wire/levels.hpp"
#include "server/cli/atomic_file.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/parallel.hpp"
#include "server/cli/progress_bar.hpp"
#include "server/cli/stores.hpp"
#include "server/cli/time_span.hpp"
#include "server/tools/play_report.hpp"

namespace gridstep::cli {
namespace {

// Null if the program doesn't have it.
const GameType* offered_game(const proto::Catalog& catalog, const std::string& name) {
  for (const GameType* game : catalog.offered()) {
    if (game->about.name.view() == name) return game;
  }
  return nullptr;
}

// The game's levels, also those that nobody has played, and those that it once had.
std::vector<tools::PlayedLevel> levels_of(server::GameStatistics counted, const GameType* game) {
  if (game) {
    for (const std::string& id : proto::level_ids(game->about)) counted.levels.try_emplace(id);
  }
  std::vector<tools::PlayedLevel> levels;
  levels.reserve(counted.levels.size());
  for (auto& [id, people] : counted.levels)
    levels.push_back({.id = id, .people = std::move(people)});
  std::ranges::sort(levels, proto::is_earlier_name, &tools::PlayedLevel::id);
  return levels;
}

// It plays the sessions that `simulate` would. A bot's rate is per seat, as that of people is.
void add_bots_rates(tools::PlayReport& report, const ReportOptions& options,
                    const proto::Catalog& catalog) {
  const GameChoice choice{.game = options.game};
  Header header = header_for(choice, catalog);
  header.limits.ticks = SimulateOptions().max_ticks;
  const std::vector<std::string> ids = proto::level_ids(header.game->about);
  const Bot bot = options.bot == "greedy" ? Bot::greedy : Bot::random;
  ProgressBar progress;
  std::mutex mutex;
  std::int64_t done = 0;
  bool has_moved = false;
  for (tools::PlayedLevel& level : report.levels) {
    if (std::ranges::find(ids, level.id) == ids.end()) continue;
    header.config = proto::level_config(*header.game, level.id);
    const proto::OrderedJson name = proto::write_config(*header.game, header.config)["name"];
    if (name.is_string()) level.name = name.get<std::string>();
    std::int64_t wins = 0;
    in_parallel(options.sessions, options.threads, [&](std::int64_t index) {
      Header seeded = header;
      seeded.seed = session_seed(choice, index + 1);
      const BotSession session =
          play_with_bot(seeded, bot, {options.mistakes.value_or(0), seeded.seed});
      if (session.result.reason == "fault") {
        throw std::runtime_error(fmt::format("the rules faulted in level {} with seed {}: {}",
                                             proto::quoted(level.id), proto::quoted(seeded.seed),
                                             proto::quoted(session.fault)));
      }
      const std::scoped_lock lock(mutex);
      wins += std::ssize(session.result.winners);
      has_moved = has_moved || !session.scenario.commands.empty();
      ++done;
      progress.show(
          static_cast<double>(done) / static_cast<double>(options.sessions * std::ssize(ids)),
          done);
      return true;
    });
    level.bot.emplace(wins, options.sessions * header.seats);
  }
  report.bot =
      fmt::format("{} sessions each of the {}{} bot", options.sessions, options.bot,
                  options.mistakes ? fmt::format(" ({}% mistakes)", *options.mistakes) : "");
  if (done > 0 && !has_moved) {
    std::cerr << fmt::format("warning: the bot never moved, since the game's {} offered nothing\n",
                             bot == Bot::greedy ? "best_action" : "legal_actions");
  }
}

void warn_of_gaps(const tools::PlayReport& report) {
  if (report.attempts() == 0) {
    std::cerr
        << "warning: nothing counts. A session does once it has ended, if it was created with "
           "a `level` and isn't practice\n";
  } else if (report.players == 0) {
    std::cerr << "warning: no session has a known player, since that takes access tokens. Only the "
                 "attempts and the win rates are counted\n";
  }
}

}  // namespace

Exit report_on_play(const ReportOptions& options, const proto::Catalog& catalog) {
  if (options.mistakes && options.bot == "random")
    throw std::runtime_error("--mistakes is for the greedy bot");
  const TimeSpan span(options.since, options.until);
  if (span.since >= span.until) throw std::runtime_error("--since must be before --until");
  server::GameStatistics counted = server::count_levels(*read_store(options.store, options.data),
                                                        options.game, span.since, span.until);
  const GameType* const game = offered_game(catalog, options.game);
  // A mistyped name must not pass for a game that nobody plays.
  if (!counted.has_sessions) catalog.latest(options.game);
  if (!game && !options.report.empty()) {
    throw std::runtime_error("--report has a bot play " + options.game +
                             ", so it needs the game: name its folder with --script");
  }

  tools::PlayReport report{.game = options.game, .players = counted.players};
  if (!options.since.empty()) report.since = proto::time_text(span.since * 1000);
  if (!options.until.empty()) report.until = proto::time_text(span.until * 1000);
  report.levels = levels_of(std::move(counted), game);
  if (!options.report.empty()) add_bots_rates(report, options, catalog);

  if (options.csv) {
    std::cout << tools::play_report_csv(report);
  } else {
    std::cout << (options.json ? tools::play_report_json : tools::play_report_text)(report);
  }
  std::cout.flush();
  warn_of_gaps(report);
  if (!options.report.empty()) {
    write_atomically(options.report,
                     [&](std::ostream& out) { out << tools::play_report_html(report); });
  }
  return Exit::fine;
}

}  // namespace gridstep::cli
