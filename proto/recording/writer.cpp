#include "proto/recording/writer.hpp"

#include "proto/wire/frame_text.hpp"

namespace gridstep::proto {

void write_recording(const Scenario& scenario, Form form, std::ostream& out) {
  const Header& header = scenario.header;
  Simulation simulation(header);
  CheckSpacing spacing;
  const auto on_command = [&](const Command& command) {
    out << command_line(*header.game, command) << '\n';
  };
  const auto on_frame = [&](const Frame& frame) {
    if (form == Form::full) {
      out << frame_text(frame) << '\n';
    } else if (spacing.keeps(frame.tick)) {
      out << check_line({frame.tick, frame.hash}) << '\n';
    }
  };
  out << header_line(header) << '\n';
  play_through(scenario, simulation, on_command, on_frame);
  out << end_line(end_of(simulation)) << '\n';
}

}  // namespace gridstep::proto
