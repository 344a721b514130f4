#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "proto/json/json.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/descriptors.hpp"

namespace gridstep::cli {
namespace {

using load::Milliseconds;
using load::Tally;
using proto::OrderedJson;

Header header_to_play(const LoadOptions& options, const proto::Catalog& catalog) {
  GameChoice choice{options.game, "latest", options.seed, 1, options.config};
  if (choice.game.empty()) choice.game = catalog.offered().at(0)->about.name.str();
  Header header = header_for(choice, catalog);
  const Simulation trial(header);  // What the game refuses is a wrong call, not the server's fault.
  return header;
}

// Null if there are no samples.
OrderedJson percentiles(std::vector<Milliseconds>& samples) {
  if (samples.empty()) return {};
  std::ranges::sort(samples);
  const auto at = [&](std::size_t percent) {
    const std::size_t rank = (samples.size() * percent + 99) / 100;
    return std::round(samples[rank - 1].count() * 100) / 100;
  };
  return {{"p50", at(50)}, {"p99", at(99)}, {"max", at(100)}};
}

OrderedJson report_of(Tally& tally, const load::Plan& plan) {
  return {{"sessions", plan.sessions},
          {"seconds", plan.seconds},
          {"moves", tally.moves},
          {"frames", tally.frames},
          {"frame_bytes", tally.frame_bytes},
          {"latency_ms", percentiles(tally.latencies)},
          {"lateness_ms", percentiles(tally.lateness)},
          {"errors", tally.errors}};
}

void print_table(Tally& tally, const load::Plan& plan) {
  const auto row = [](std::string_view name, const std::string& value) {
    std::cout << fmt::format("{:<16}{}\n", name, value);
  };
  const auto rate = [&](std::int64_t count) {
    return fmt::format("{} ({:.0f} a second)", count, static_cast<double>(count) / plan.seconds);
  };
  const auto spread = [](std::vector<Milliseconds>& samples) -> std::string {
    const OrderedJson ms = percentiles(samples);
    if (ms.is_null()) return "none";
    return fmt::format("p50 {:.1f} ms, p99 {:.1f} ms, max {:.1f} ms", ms["p50"].get<double>(),
                       ms["p99"].get<double>(), ms["max"].get<double>());
  };
  row("moves", rate(tally.moves));
  row("frames", rate(tally.frames));
  row("input to frame", spread(tally.latencies));
  row("tick lateness", spread(tally.lateness));
  if (tally.errors.empty()) row("errors", "none");
  for (const auto& [cause, count] : tally.errors)
    row("errors", fmt::format("{} x {}", count, cause));
}

}  // namespace

Exit put_under_load(const LoadOptions& options, const proto::Catalog& catalog) {
  const load::Plan& plan = options.plan;
  if (plan.think.first > plan.think.second) {
    throw std::invalid_argument("--think takes the least time first, then the most");
  }
  allow_all_descriptors();

  Exit exit = Exit::fine;
  load::run_swarm(
      plan, header_to_play(options, catalog),
      [&] { std::cerr << fmt::format("measuring for {} s\n", plan.seconds); },
      [&](Tally& tally) {
        if (options.json) {
          std::cout << proto::dump(report_of(tally, plan)) << '\n';
        } else {
          print_table(tally, plan);
        }
        std::cout.flush();
        if (!tally.errors.empty()) exit = Exit::failed;
      });
  return exit;
}

}  // namespace gridstep::cli
