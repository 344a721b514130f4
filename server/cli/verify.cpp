#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <iostream>
#include <set>
#include <thread>

#include "proto/comparison.hpp"
#include "proto/junit.hpp"
#include "proto/rerecord.hpp"
#include "server/cli/atomic_file.hpp"
#include "server/cli/commands.hpp"

namespace gridstep::cli {
namespace {

namespace fs = std::filesystem;
using proto::FileReport;
using Outcome = FileReport::Outcome;

std::vector<fs::path> recordings_in(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) return {path};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (entry.path().extension() == ".jsonl" && !entry.is_directory())
      files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

// One report for each file, still to be checked, and one for each folder that has none.
std::vector<FileReport> gather(const std::vector<std::string>& paths) {
  std::vector<FileReport> reports;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    const std::vector<fs::path> files = recordings_in(path);
    if (files.empty())
      reports.push_back({path, Outcome::unreadable, "no recording (*.jsonl) found"});
    for (const fs::path& file : files) {
      std::error_code missing;
      const fs::path real = fs::canonical(file, missing);
      if (missing || seen.insert(real).second) reports.push_back({file.string()});
    }
  }
  return reports;
}

FileReport update(const std::string& file, const proto::Verification& found,
                  const proto::Catalog& catalog) {
  std::int64_t left_out = 0;
  write_atomically(file, [&](std::ostream& out) {
    std::ifstream in = proto::open_recording(file);
    left_out = proto::rerecord(in, catalog, found.form, out);
  });
  std::string message =
      found.difference ? fmt::format("changed from tick {}", found.difference->tick) : "completed";
  if (left_out > 0) message += fmt::format("; left out {} commands that follow the end", left_out);
  return {file, Outcome::updated, message};
}

FileReport check(const std::string& file, const VerifyOptions& options,
                 const proto::Catalog& catalog) {
  try {
    std::ifstream in = proto::open_recording(file);
    const proto::Verification found = proto::verify(in, catalog);
    if (!found.cut && !found.difference) return {file};
    if (options.update) return update(file, found, catalog);
    if (found.cut) {
      return {file, Outcome::unreadable,
              "it has no end line, so it was cut; --update completes it"};
    }
    const proto::Difference& difference = *found.difference;
    return {file, Outcome::differs,
            fmt::format("tick {} (line {}): {}", difference.tick, difference.line, difference.what),
            proto::explain(difference)};
  } catch (const std::exception& error) {
    return {file, Outcome::unreadable, error.what()};
  }
}

void check_all(std::vector<FileReport>& reports, const VerifyOptions& options,
               const proto::Catalog& catalog) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < reports.size(); i = next++) {
      if (reports[i].outcome == Outcome::passed)
        reports[i] = check(reports[i].file, options, catalog);
    }
  };
  std::vector<std::jthread> threads(
      std::min(static_cast<std::size_t>(options.threads), reports.size()));
  for (std::jthread& thread : threads) thread = std::jthread(work);
}

void print(const FileReport& report) {
  constexpr std::array labels{"", "UPDATED", "FAIL", "ERROR"};
  if (report.outcome == Outcome::passed) return;
  std::cout << fmt::format("{} {}: {}\n{}", labels.at(static_cast<std::size_t>(report.outcome)),
                           report.file, report.message, report.details);
}

}  // namespace

Exit verify(const VerifyOptions& options, const proto::Catalog& catalog) {
  std::vector<FileReport> reports = gather(options.paths);
  check_all(reports, options, catalog);
  std::ranges::for_each(reports, print);

  const auto count = [&](Outcome outcome) {
    return std::ranges::count(reports, outcome, &FileReport::outcome);
  };
  std::cout << fmt::format("{} passed, {} failed", count(Outcome::passed), count(Outcome::differs));
  if (options.update) std::cout << fmt::format(", {} updated", count(Outcome::updated));
  if (count(Outcome::unreadable) > 0)
    std::cout << fmt::format(", {} unreadable", count(Outcome::unreadable));
  std::cout << '\n';

  if (!options.junit.empty()) {
    write_atomically(options.junit, [&](std::ostream& out) { out << proto::junit_xml(reports); });
  }
  if (count(Outcome::unreadable) > 0) return Exit::bad_call;
  return count(Outcome::differs) > 0 ? Exit::failed : Exit::fine;
}

}  // namespace gridstep::cli
