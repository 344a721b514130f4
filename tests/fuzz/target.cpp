#include "fuzz/target.hpp"

#include <cstdint>

#include "games.hpp"

const gridstep::proto::Catalog& gridstep::test::catalog() {
  static const proto::Catalog games(builtin_games());
  return games;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridstep::test::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
