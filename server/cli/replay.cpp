#include <fmt/format.h>

#include <iostream>

#include "proto/json/json.hpp"
#include "proto/recording/board_text.hpp"
#include "proto/recording/replay.hpp"
#include "proto/wire/frame_text.hpp"
#include "server/cli/commands.hpp"

namespace gridstep::cli {
namespace {

Viewer viewer_named(const std::string& name, int seats) {
  for (const Viewer viewer : viewers_of(seats)) {
    if (name == (viewer ? std::to_string(*viewer) : "public")) return viewer;
  }
  throw std::runtime_error(fmt::format("--seat must be public, or a seat from 0 to {}, not {}",
                                       seats - 1, proto::excerpt(name)));
}

void play(const ReplayOptions& options, const proto::Catalog& catalog) {
  std::ifstream file = proto::open_recording(options.file);
  proto::Replay playback(file, catalog);
  const Simulation& simulation = playback.simulation();
  const bool shows_truth = options.seat.empty();
  const Viewer viewer =
      shows_truth ? public_view : viewer_named(options.seat, playback.header().seats);
  while (const Frame* frame = playback.next(options.at.value_or(never))) {
    if (!shows_truth) frame = simulation.frame_for(viewer, *frame);
    if (frame && !options.board) std::cout << proto::frame_text(*frame) << '\n';
  }

  if (options.at && *options.at != simulation.tick()) {
    while (playback.next()) {
    }
    throw std::runtime_error(fmt::format("--at is {}, but {} runs from tick 0 to tick {}",
                                         *options.at, options.file, simulation.tick()));
  }
  if (options.board) {
    std::cout << proto::board_text(
        shows_truth ? simulation.snapshot() : simulation.snapshot_for(viewer),
        playback.header().game->about);
  }
  if (!simulation.fault().empty()) {
    std::cerr << fmt::format("the rules faulted in tick {}: {}\n", simulation.tick(),
                             proto::quoted(simulation.fault()));
  }
  if (!options.at && playback.cut()) {
    std::cerr << "warning: " << options.file << " has no end line, so it may have been cut\n";
  }
}

}  // namespace

Exit replay(const ReplayOptions& options, const proto::Catalog& catalog) {
  try {
    play(options, catalog);
  } catch (const proto::Unreadable& unreadable) {
    throw std::runtime_error(options.file + ": " + unreadable.what());
  }
  return Exit::fine;
}

}  // namespace gridstep::cli
