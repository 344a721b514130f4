// Any text is unreadable, or verifies, or has a difference that can be explained.
#include <sstream>

#include "fuzz/target.hpp"
#include "proto/recording/comparison.hpp"

namespace gridstep::test {

void fuzz(std::string_view text) {
  try {
    std::istringstream in{std::string(text)};
    if (const auto difference = proto::verify(in, catalog()).difference)
      proto::explain(*difference);
  } catch (const proto::Unreadable&) {
    return;
  }
}

}  // namespace gridstep::test
