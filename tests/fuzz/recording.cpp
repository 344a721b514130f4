// Any text is unreadable, or verifies, or has a difference that can be explained.
#include <sstream>

#include "fuzz/target.hpp"
#include "proto/comparison.hpp"

namespace gridstep::test {
namespace {

// One changed digit asks for a day of play, which is valid but teaches the fuzzer nothing.
bool is_short(const std::string& text) {
  std::istringstream in(text);
  proto::RecordingReader reader(in, catalog());
  while (const std::optional<proto::RecordingLine> line = reader.next()) {
    if (std::visit([](const auto& any) { return any.tick; }, *line) > 1000) return false;
  }
  return true;
}

}  // namespace

void fuzz(std::string_view text) {
  try {
    const std::string recording(text);
    if (!is_short(recording)) return;
    std::istringstream in(recording);
    if (const auto difference = proto::verify(in, catalog()).difference) proto::explain(*difference);
  } catch (const proto::Unreadable&) {
    return;
  }
}

}  // namespace gridstep::test
