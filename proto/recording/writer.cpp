#include "proto/recording/writer.hpp"

#include "proto/wire/frame_text.hpp"

namespace gridstep::proto {

void write_recording(const Scenario& scenario, Form form, std::ostream& out) {
  const Header& header = scenario.header;
  ScenarioFeed feed(scenario, [&](const Command& command) {
    out << command_line(*header.game, command) << '\n';
  });
  Playback playback{Simulation(header), feed};
  out << header_line(header) << '\n';
  for (CheckSpacing spacing; const Frame* frame = playback.next();) {
    if (form == Form::full) {
      out << frame_text(*frame) << '\n';
    } else if (spacing.keeps(frame->tick)) {
      out << check_line({frame->tick, frame->hash}) << '\n';
    }
  }
  out << end_line(end_of(playback.simulation())) << '\n';
}

}  // namespace gridstep::proto
