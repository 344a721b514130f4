#include <fmt/format.h>

#include <iostream>
#include <mutex>
#include <optional>

#include "core/playtest/bots.hpp"
#include "proto/json/json.hpp"
#include "proto/recording/writer.hpp"
#include "server/cli/atomic_file.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/parallel.hpp"
#include "server/cli/profile.hpp"
#include "server/cli/progress_bar.hpp"
#include "server/cli/trials.hpp"
#include "server/tools/tally_report.hpp"

namespace gridstep::cli {
namespace {

/// A game's bot threw. That is a failed check, not a wrong call.
class BotFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string bot_of(const SimulateOptions& options) {
  if (options.mistakes && options.bot == "random")
    throw std::runtime_error("--mistakes is for the greedy bot");
  return options.mistakes || options.bot == "greedy" ? "greedy" : "random";
}

std::string seed_of(const SimulateOptions& options, std::int64_t number) {
  return options.fixed_seed ? options.choice.seed : session_seed(options.choice, number);
}

BotSession play(const SimulateOptions& options, Header header, std::int64_t number) {
  header.seed = seed_of(options, number);
  try {
    return play_with_bot(header, bot_of(options) == "greedy" ? Bot::greedy : Bot::random,
                         {options.mistakes.value_or(0), session_seed(options.choice, number)});
  } catch (const ConfigError&) {
    throw;
  } catch (const std::exception& error) {
    throw BotFault(fmt::format("the game threw in the session with seed {}: {}",
                               proto::quoted(header.seed), proto::quoted(error.what())));
  }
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

class Run {
 public:
  Run(const SimulateOptions& options, const proto::Catalog& catalog)
      : options_(options),
        is_table_(!options.sweep.empty() || std::filesystem::is_directory(options.choice.config)),
        curve_(plan_trials(options, catalog)) {
    curve_.bot = bot_of(options);
    if (!options.expect_wins.empty()) curve_.expected = read_percentages(options.expect_wins);
  }

  Exit go() {
    check_stat(options_, curve_.trials.front().header);
    std::optional<Profile> profile;
    if (options_.profile) profile.emplace(*curve_.trials.front().header.game);
    play_all();
    print();
    // Standard output stays one document for programs.
    if (profile) (options_.json || options_.csv ? std::cerr : std::cout) << profile->text();
    warn();
    return report_failures() ? Exit::failed : Exit::fine;
  }

 private:
  std::filesystem::path folder_of(const tools::Trial& trial) const {
    std::filesystem::path folder = options_.out;
    if (is_table_ && !trial.stem.empty()) folder /= trial.stem;
    return trial.value ? folder / fmt::format("{}={}", curve_.swept, *trial.value) : folder;
  }

  void keep(const tools::Trial& trial, const Scenario& scenario, std::int64_t number) const {
    const std::string name = fmt::format("{}-{:0{}}.jsonl", options_.choice.game, number,
                                         fmt::formatted_size("{}", options_.sessions));
    write_atomically(folder_of(trial) / name, [&](std::ostream& out) {
      proto::write_recording(scenario, proto::Form::lean, out);
    });
  }

  void play_all() {
    tools::Scoring scoring{.target = options_.target};
    if (!options_.stat.empty()) scoring.stat = options_.stat;
    for (tools::Trial& trial : curve_.trials) {
      trial.tally = {trial.header.seats, scoring};
      if (!options_.out.empty()) std::filesystem::create_directories(folder_of(trial));
    }
    const std::int64_t total = options_.sessions * std::ssize(curve_.trials);
    std::int64_t done = 0;
    ProgressBar progress;
    std::mutex mutex;
    in_parallel(total, options_.threads, [&](std::int64_t index) {
      tools::Trial& trial = curve_.trials[static_cast<std::size_t>(index / options_.sessions)];
      const std::int64_t number = index % options_.sessions + 1;
      const BotSession session = play(options_, trial.header, number);
      if (!options_.out.empty()) keep(trial, session.scenario, number);

      const std::scoped_lock lock(mutex);
      trial.tally.add(session.result, session.scenario.last_tick);
      inputs_ += std::ssize(session.scenario.commands);
      stopped_ += session.result.reason == "too_long" ? 1 : 0;
      if (session.result.reason == "fault" && (!first_fault_ || index < first_fault_->first)) {
        const std::string level =
            is_table_ ? " of " + tools::printable(curve_.label_of(trial)) : "";
        first_fault_ = {index,
                        fmt::format("with seed {}{}: {}", proto::quoted(seed_of(options_, number)),
                                    level, proto::quoted(session.fault))};
      }
      if (!session.overrun.empty()) overrun_ = session.overrun;
      ++done;
      progress.show(static_cast<double>(done) / static_cast<double>(total), done);
      return true;
    });
  }

  void print() const {
    const tools::Trial& first = curve_.trials.front();
    tools::Curve described = curve_;
    if (options_.mistakes && !options_.json)
      described.bot = fmt::format("greedy ({}% mistakes)", *options_.mistakes);
    if (options_.csv) {
      std::cout << tools::curve_csv(described);
    } else if (is_table_) {
      std::cout << (options_.json ? tools::curve_json : tools::curve_text)(described);
    } else {
      std::cout << (options_.json ? tools::tally_json : tools::tally_text)(
          first.tally, first.header, described.bot);
    }
    std::cout.flush();
    if (options_.report.empty()) return;
    write_atomically(options_.report,
                     [&](std::ostream& out) { out << tools::curve_html(described); });
  }

  void warn() const {
    if (inputs_ == 0) {
      std::cerr << fmt::format(
          "warning: the bot never moved, since the game's {} offered nothing\n",
          curve_.bot == "greedy" ? "best_action" : "legal_actions");
    }
    if (!overrun_.empty()) {
      std::cerr << fmt::format("warning: the bot ran out of its budget, and played at random: {}\n",
                               proto::quoted(overrun_));
    }
    if (stopped_ > 0) {
      std::cerr << fmt::format("warning: {} sessions were stopped; --max-ticks is {}\n", stopped_,
                               options_.max_ticks);
    }
    if (options_.fixed_seed && curve_.bot == "greedy" && options_.mistakes.value_or(0) == 0) {
      std::cerr << "warning: with --fixed-seed and no --mistakes, the greedy bot plays every "
                   "session alike\n";
    }
  }

  bool report_failures() const {
    bool has_failed = first_fault_.has_value();
    if (first_fault_)
      std::cerr << "error: the rules faulted, first in the session " << first_fault_->second
                << '\n';
    for (const tools::Trial& trial : curve_.trials) {
      const double rate =
          100 * static_cast<double>(trial.tally.wins) / static_cast<double>(trial.tally.sessions);
      if (rate >= curve_.expected.first && rate <= curve_.expected.second) continue;
      std::cerr << fmt::format("error: {} is won {:.1f}% of the time, outside {} to {}%\n",
                               tools::printable(curve_.label_of(trial)), rate,
                               curve_.expected.first, curve_.expected.second);
      has_failed = true;
    }
    return has_failed;
  }

  const SimulateOptions& options_;
  bool is_table_;
  tools::Curve curve_;
  std::int64_t inputs_ = 0;
  std::int64_t stopped_ = 0;
  std::string overrun_;
  /// The place in the run of the first session that faulted, and what is to be said of it.
  std::optional<std::pair<std::int64_t, std::string>> first_fault_;
};

}  // namespace

Exit simulate(const SimulateOptions& options, const proto::Catalog& catalog) try {
  return Run(options, catalog).go();
} catch (const BotFault& fault) {
  std::cerr << "error: " << fault.what() << '\n';
  return Exit::failed;
}

}  // namespace gridstep::cli
