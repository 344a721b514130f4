#include <fmt/format.h>

#include <chrono>
#include <iostream>
#include <limits>
#include <map>
#include <mutex>

#include "server/cli/atomic_file.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/parallel.hpp"
#include "server/cli/progress_bar.hpp"
#include "server/tools/fuzzer.hpp"

namespace gridstep::cli {
namespace {

namespace fs = std::filesystem;

struct Search {
  tools::Mileage mileage;
  /// By the number of their session. Other threads may find more before they stop.
  std::map<std::int64_t, Finding> findings;
};

Search search(const FuzzOptions& options, const tools::Fuzzer& fuzzer) {
  const std::int64_t sessions = options.sessions.value_or(
      options.seconds ? std::numeric_limits<std::int64_t>::max() : default_fuzz_sessions);
  const auto start = std::chrono::steady_clock::now();
  const auto share_of_time = [&] {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    return options.seconds ? spent.count() / *options.seconds : 0.0;
  };

  Search search;
  ProgressBar progress;
  std::mutex mutex;
  in_parallel(sessions, options.threads, [&](std::int64_t index) {
    tools::FuzzedSession session = fuzzer.play(session_seed(options.choice, index + 1));
    const std::scoped_lock lock(mutex);
    search.mileage += session.mileage;
    if (session.finding) search.findings.emplace(index + 1, std::move(*session.finding));
    const std::int64_t done = search.mileage.sessions;
    progress.show(
        std::max(share_of_time(), static_cast<double>(done) / static_cast<double>(sessions)), done);
    return search.findings.empty() && share_of_time() < 1;
  });
  return search;
}

// An earlier failure may not have been looked at yet.
fs::path free_name(const FuzzOptions& options) {
  for (int number = 1;; ++number) {
    fs::path file =
        fs::path(options.out) / fmt::format("fuzz-{}-{}.jsonl", options.choice.game, number);
    if (!fs::exists(file)) return file.lexically_normal();
  }
}

void save(const FuzzOptions& options, const Finding& finding) {
  try {
    fs::create_directories(options.out);
    const fs::path file = free_name(options);
    write_atomically(file, [&](std::ostream& out) { tools::write_recording(finding, out); });
    std::cout << fmt::format("saved as {}, which `view` opens\n", file.string());
  } catch (const std::exception& error) {
    std::cerr << "error: no recording was saved: " << error.what() << '\n';
  }
}

}  // namespace

Exit fuzz(const FuzzOptions& options, const proto::Catalog& catalog) {
  const GameChoice& choice = options.choice;
  const tools::Fuzzer fuzzer(catalog, header_for(choice, catalog),
                             {.config = choice.config.empty(), .seats = !choice.seats});
  Search found = search(options, fuzzer);
  if (found.findings.empty()) {
    const auto& [sessions, commands, frames, ticks] = found.mileage;
    std::cout << fmt::format("{}: no failure in {} sessions: {} commands, {} frames, {} ticks\n",
                             choice.game, sessions, commands, frames, ticks);
    return Exit::fine;
  }

  auto& [number, finding] = *found.findings.begin();
  std::cout << fmt::format("{}: session {} failed; shrinking it\n", choice.game, number)
            << std::flush;
  const Finding shrunk = fuzzer.shrink(std::move(finding));
  std::cout << "FAIL " << tools::explain(shrunk);
  save(options, shrunk);
  return Exit::failed;
}

}  // namespace gridstep::cli
