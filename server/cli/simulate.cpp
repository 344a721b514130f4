#include <fmt/format.h>

#include <iostream>
#include <mutex>

#include "core/playtest/bots.hpp"
#include "proto/json/json.hpp"
#include "proto/recording/writer.hpp"
#include "server/cli/atomic_file.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/parallel.hpp"
#include "server/cli/progress_bar.hpp"
#include "server/tools/tally_report.hpp"

namespace gridstep::cli {
namespace {

/// A game's bot threw. That is a failed check, not a wrong call.
class BotFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Totals {
  tools::Tally tally;
  std::int64_t inputs = 0;
  /// The number of the first session that faulted, and what it threw.
  std::optional<std::pair<std::int64_t, std::string>> first_fault;
};

BotSession play(const SimulateOptions& options, Header header, std::int64_t number) {
  header.seed = session_seed(options.choice, number);
  try {
    return play_with_bot(header, options.bot == "greedy" ? Bot::greedy : Bot::random);
  } catch (const ConfigError&) {
    throw;
  } catch (const std::exception& error) {
    throw BotFault(fmt::format("the game threw in the session with seed {}: {}",
                               proto::quoted(header.seed), proto::quoted(error.what())));
  }
}

void keep(const SimulateOptions& options, const Scenario& scenario, std::int64_t number) {
  const std::string name = fmt::format("{}-{:0{}}.jsonl", options.choice.game, number,
                                       fmt::formatted_size("{}", options.sessions));
  write_atomically(std::filesystem::path(options.out) / name, [&](std::ostream& out) {
    proto::write_recording(scenario, proto::Form::lean, out);
  });
}

// Without this, a typo would show only after the whole run, as a win rate of 0.
void check_stat(const SimulateOptions& options, const Header& header) {
  if (options.stat.empty() && !options.target) return;
  const std::string wanted = options.stat.empty() ? tools::Scoring{}.stat : options.stat;
  tools::Tally sample(header.seats, {});
  const BotSession session = play(options, header, 1);
  sample.add(session.result, session.scenario.last_tick);
  if (sample.stats.contains(wanted)) return;
  std::vector<std::string> names;
  for (const auto& [name, values] : sample.stats) names.push_back(name);
  throw std::runtime_error(fmt::format("{} has no integer stat {}; --stat may be one of: {}",
                                       options.choice.game, proto::excerpt(wanted),
                                       fmt::join(names, ", ")));
}

Totals play_all(const SimulateOptions& options, const Header& header) {
  tools::Scoring scoring{.target = options.target};
  if (!options.stat.empty()) scoring.stat = options.stat;
  Totals totals{{header.seats, scoring}};
  if (!options.out.empty()) std::filesystem::create_directories(options.out);

  ProgressBar progress;
  std::mutex mutex;
  in_parallel(options.sessions, options.threads, [&](std::int64_t index) {
    const std::int64_t number = index + 1;
    const BotSession session = play(options, header, number);
    if (!options.out.empty()) keep(options, session.scenario, number);

    const std::scoped_lock lock(mutex);
    totals.tally.add(session.result, session.scenario.last_tick);
    totals.inputs += std::ssize(session.scenario.commands);
    const bool earliest = !totals.first_fault || number < totals.first_fault->first;
    if (session.result.reason == "fault" && earliest) totals.first_fault = {number, session.fault};
    const std::int64_t done = totals.tally.sessions;
    progress.show(static_cast<double>(done) / static_cast<double>(options.sessions), done);
    return true;
  });
  return totals;
}

void warn(const SimulateOptions& options, const Totals& totals) {
  if (totals.inputs == 0) {
    std::cerr << fmt::format("warning: the bot never moved, since the game's {} offered nothing\n",
                             options.bot == "greedy" ? "best_action" : "legal_actions");
  }
  if (const auto cut = totals.tally.reasons.find("too_long"); cut != totals.tally.reasons.end()) {
    std::cerr << fmt::format("warning: {} sessions were stopped; --max-ticks is {}\n", cut->second,
                             options.max_ticks);
  }
  if (totals.first_fault) {
    const auto& [number, fault] = *totals.first_fault;
    std::cerr << fmt::format("error: the rules faulted, first in the session with seed {}: {}\n",
                             proto::quoted(session_seed(options.choice, number)),
                             proto::quoted(fault));
  }
}

}  // namespace

Exit simulate(const SimulateOptions& options, const proto::Catalog& catalog) {
  Header header = header_for(options.choice, catalog);
  header.limits.ticks = options.max_ticks;
  try {
    check_stat(options, header);
    const Totals totals = play_all(options, header);
    const auto report = options.json ? tools::tally_json : tools::tally_text;
    std::cout << report(totals.tally, header, options.bot) << std::flush;
    warn(options, totals);
    return totals.first_fault ? Exit::failed : Exit::fine;
  } catch (const BotFault& fault) {
    std::cerr << "error: " << fault.what() << '\n';
    return Exit::failed;
  }
}

}  // namespace gridstep::cli
