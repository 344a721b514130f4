#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>

#include "dungeon/dungeon.hpp"
#include "proto/tiled/import.hpp"
#include "support/table.hpp"

namespace gridstep::tiled {

namespace fs = std::filesystem;
using test::Lines;

inline const fs::path maps = fs::path(GRIDSTEP_SOURCE_DIR) / "tests/proto/tiled/maps";

inline Imported playable(const fs::path& file, const Lines& solid = {}) {
  Imported imported = import_dungeon(file, solid);
  EXPECT_EQ(test::config_error(dungeon::game(), dungeon::Config{.map = imported.rows}), "accepted");
  return imported;
}

// Without the file's name, with which every message starts.
inline std::string refusal_of(const fs::path& file, const Lines& solid = {}) {
  try {
    import_dungeon(file, solid);
  } catch (const MapError& error) {
    const std::string message = error.what();
    EXPECT_TRUE(message.starts_with(file.string() + ": ")) << message;
    return message.substr(file.string().size() + 2);
  }
  return "accepted";
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int n = 0; n < times; ++n) all += text;
  return all;
}

// Maps of 3 by 2 tiles of 10 pixels.
inline std::string tmx(const std::string& body, const std::string& more = "width='3' height='2'") {
  return "<map tilewidth='10' tileheight='10' " + more + ">" + body + "</map>";
}
inline std::string tmj(const std::string& fields) {
  return R"({"width":3,"height":2,"tilewidth":10,"tileheight":10,)" + fields + "}";
}
inline std::string layer(const std::string& name, const std::string& data,
                         const std::string& format = "encoding='csv'") {
  return "<layer name='" + name + "' width='3' height='2'><data " + format + ">" + data +
         "</data></layer>";
}
inline std::string objects(const std::string& list, const std::string& name = "things") {
  return "<objectgroup name='" + name + "'>" + list + "</objectgroup>";
}

class Import : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = testing::TempDir() + "gridstep-tiled-XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    folder_ = pattern;
  }
  void TearDown() override { fs::remove_all(folder_); }

  fs::path write(const std::string& text, const std::string& name = "map") const {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name) << text;
    return folder_ / name;
  }
  Lines rows(const std::string& text, const Lines& solid = {}) const {
    return playable(write(text), solid).rows;
  }
  std::string refusal(const std::string& text) const { return refusal_of(write(text)); }
  std::string quoted(const std::string& name) const { return quote((folder_ / name).string()); }

 private:
  fs::path folder_;
};

}  // namespace gridstep::tiled
