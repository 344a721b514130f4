#include "fuzz/target.hpp"

#include <cstdint>

#include "gridstep/games.hpp"

const gridstep::proto::Catalog& gridstep::test::catalog() {
  static proto::Catalog games(builtin_games());
  // One changed digit can ask for a day of play, which is valid but teaches the fuzzer nothing.
  games.recording_limits.ticks = 1000;
  return games;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridstep::test::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
