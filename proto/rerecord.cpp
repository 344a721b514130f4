#include "proto/rerecord.hpp"

#include "proto/frame_text.hpp"
#include "proto/playback.hpp"

namespace gridstep::proto {

std::int64_t rerecord(std::istream& in, const Catalog& catalog, Form form, std::ostream& out) {
  RecordingReader reader(in, catalog);
  const Header& header = reader.header();
  out << header_line(header) << '\n';

  Playback playback(
      reader, [&](const Command& command) { out << command_line(*header.game, command) << '\n'; });
  CheckSpacing spacing;
  while (const Frame* frame = playback.next()) {
    if (form == Form::full) {
      out << frame_text(*frame) << '\n';
    } else if (spacing.keeps(frame->tick)) {
      out << check_line({frame->tick, frame->hash}) << '\n';
    }
  }
  out << end_line(end_of(playback.simulation())) << '\n';
  return playback.commands_after_the_end();
}

}  // namespace gridstep::proto
