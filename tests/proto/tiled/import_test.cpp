#include "fixture.hpp"

namespace gridstep::tiled {
namespace {

TEST_F(Import, XmlAndJsonGiveTheSameDungeon) {
  for (const char* name : {"cellar.tmx", "cellar.tmj"}) {
    const Imported imported = playable(maps / name);
    EXPECT_EQ(imported.rows, (Lines{"#######", "#@kED.#", "#~~##>#", "#######"})) << name;
    EXPECT_EQ(imported.warnings, Lines{});
  }
}

TEST_F(Import, ReadsEveryEncodingAndDropsFlipBits) {
  // Each is 0, 1, a flipped 0, a flipped 2, 0, 300.
  const Lines expected{"@#.", "#.#"};
  EXPECT_EQ(rows(tmx(layer("walls", "0,1,2147483648,\r\n3758096386,0,300\r\n"))), expected);
  EXPECT_EQ(rows(tmx(layer("walls",
                           "<tile/><tile gid='1'/><tile gid='2147483648'/>"
                           "<tile gid='3758096386'/><tile gid='0'/><tile gid='300'/>",
                           ""))),
            expected);
  for (const auto& [compression, data] : std::vector<std::pair<std::string, std::string>>{
           {"", "AAAAAAEAAAAAAACAAgAA4AAAAAAsAQAA"},
           {"zlib", "eJxjYGBgYGQAgwYmBoYHIIYOUAAAD1cBkQ=="},
           {"gzip", "H4sIAAAAAAACA2NgYGBgZACDBiYGhgcghg5QAAC0sedbGAAAAA=="},
           {"zstd", "KLUv/QRorQAAgkEECfA5/0R/qQMypXpUp5CqrhoAuxjHkA=="}}) {
    const std::string format = "encoding='base64' compression='" + compression + "'";
    EXPECT_EQ(rows(tmx(layer("walls", "\n  " + data + "\n  ", format))), expected) << compression;
  }
}

TEST_F(Import, SolidLayersReplaceTheGuess) {
  const std::string map =
      tmx(layer("CollisionLayer", "0,1,0,0,0,0") + layer("Wallpaper", "0,0,1,0,0,0") +
          "<group name='Park'>" + layer("Trees", "0,0,0,1,0,0") + "</group>" +
          layer("Deep water", "0,1,0,0,0,1"));
  EXPECT_EQ(rows(map), (Lines{"@#.", "..~"}));
  EXPECT_EQ(rows(map, {"Trees", "Wallpaper"}), (Lines{"@~#", "#.~"}));
  EXPECT_EQ(rows(map, {"Park"}), (Lines{"@~.", "#.~"}));
  EXPECT_EQ(refusal_of(write(map), {"park"}),
            R"(no tile layer, object layer or group is named "park". The map has: )"
            R"("CollisionLayer", "Deep water", "Park", "Trees", "Wallpaper")");
}

TEST_F(Import, ReadsTilePropertiesOfOldAndNewJson) {
  EXPECT_EQ(rows(tmj(R"("tilesets":[
      {"firstgid":1,"tiles":{"2":{"type":"coin"}},
       "tileproperties":{"0":{"solid":"false"},"1":{"solid":"1"}}},
      {"firstgid":4,"tiles":[
        {"id":2,"class":"Exit"},
        {"id":0,"properties":[{"name":"Collides","type":"bool","value":true}]},
        {"id":1,"properties":[{"name":"collides","type":"bool","value":false}]}]}],
      "layers":[{"type":"tilelayer","name":"","width":3,"height":2,"data":[1,2,3,4,5,6]}])")),
            (Lines{"@#$", "#.>"}));
}

TEST_F(Import, CropsAnInfiniteMapToWhatIsOnIt) {
  const std::string chunks =
      "<chunk x='-4' y='-2' width='4' height='2'>0,0,0,0,0,0,1,0</chunk>"
      "<chunk x='0' y='0' width='4' height='2'>1,0,0,0,0,0,0,0</chunk>";
  EXPECT_EQ(rows(tmx(layer("walls", chunks) + objects("<object name='hero' x='-5' y='15'/>"),
                     "infinite='1'")),
            (Lines{"#..", "..#", ".@."}));
  EXPECT_EQ(refusal(tmx("", "infinite='1'")), "the map is infinite, and there is nothing on it");
}

TEST_F(Import, ObjectsStandWhereTheirCentreIs) {
  const std::string tilesets =
      "<tileset firstgid='1' tilewidth='10' tileheight='10'/>"
      "<tileset firstgid='5' objectalignment='topright'/>";
  const std::string things = objects(
      "<object type='player' x='-2' y='-2' width='10' height='10'/>"
      "<object type='coin' gid='2147483649' x='10' y='10'/>"
      "<object type='key' gid='5' x='30' y='0' width='10' height='10'/>"
      "<object type='sword' x='10' y='10' width='10' height='10' rotation='90'/>");
  const std::string shifted =
      "<group offsetx='10'><objectgroup offsetx='10' offsety='10'>"
      "<object name='exit'/></objectgroup></group>";
  EXPECT_EQ(rows(tmx(tilesets + things + shifted)), (Lines{"@$k", "s.>"}));
}

TEST_F(Import, ObjectsAreKnownByClassThenName) {
  EXPECT_EQ(rows(tmx(objects("<object type='Enemy' name='key' x='0'/>"
                             "<object type='item' name='Door Key 2' x='10'/>"
                             "<object type='spawn' name='monster' x='20'/>"
                             "<object name='enemy_path' y='10'/>"
                             "<object name='Spawn Point' x='10' y='10'/>"
                             "<object class='armor' name='chain mail' x='20' y='10'/>"))),
            (Lines{"eke", ".@m"}));
}

TEST_F(Import, ShapesMakeWallsAndWater) {
  const std::string shapes = objects(
      "<object x='10' width='20' height='10'/>"
      "<object x='41' y='1' width='2' height='2'/>"
      "<object y='10'><polygon points='0,-2 0,32 34,32'/></object>"
      "<object y='5'><polyline points='0,0 80,0 80,30'/></object>",
      "Collision");
  const std::string pond =
      objects("<object type='water' x='50' width='40' height='40'><ellipse/></object>");
  EXPECT_EQ(rows(tmx(shapes + pond, "width='9' height='4'")),
            (Lines{"@##.#.~~.", "#....~~~~", "##...~~~~", "###...~~."}));
}

TEST_F(Import, AnInstanceOverridesItsTemplateAndTemplatesDoNotNest) {
  write(R"({"type":"template","object":{"template":"loop.tj","type":"coin"}})", "loop.tj");
  EXPECT_EQ(rows(tmx(objects("<object template='loop.tj' x='10'/>"
                             "<object template='loop.tj' type='key' x='20'/>"))),
            (Lines{"@$k", "..."}));
}

TEST_F(Import, APlayerKeepsItsCell) {
  EXPECT_EQ(rows(tmx(objects("<object name='coin'/><object name='player'/>"))),
            (Lines{"@$.", "..."}));
}

TEST_F(Import, WarnsOfAllThatItChanges) {
  const Imported imported =
      playable(write(tmx(layer("walls", "1,0,0,1,0,1") +
                         objects("<object name='coin' y='10'/><object name='key' x='-1'/>"
                                 "<object name='lamp&#27;'/><object name='heart' y='10'/>"))));
  EXPECT_EQ(imported.rows, (Lines{"#@.", "$h#"}));
  EXPECT_EQ(imported.warnings,
            (Lines{R"(left out objects that mean nothing in a dungeon: "lamp\u001b")",
                   "the coin at [0, 1] is inside a wall; removed the wall",
                   "the key at [-1, 0] is outside the map; left it out",
                   "the heart at [0, 1] shares its cell with the coin; moved it to [1, 1]",
                   "the map has no player; put one on the first free cell, [1, 0]",
                   "the map has no exit, so it can't be won"}));
}

TEST_F(Import, NamesWhatIsWrongWithAFile) {
  EXPECT_EQ(refusal_of(maps / "none.tmx"), "can't read the file: No such file or directory");
  EXPECT_EQ(refusal_of(maps), "can't read the file: it is not a regular file");
  EXPECT_EQ(refusal_of(maps / "parts/stone.tsx"), R"(the file holds a "tileset", not a Tiled map)");
  EXPECT_EQ(refusal(""), "the file is neither JSON nor XML");
  EXPECT_EQ(refusal("{\n\"a\":\xff}"), "line 2: not valid JSON");
  EXPECT_EQ(refusal("<map>\n\n</layer>"), "line 3: not valid XML: Start-end tags mismatch");
  EXPECT_EQ(refusal("{}"), R"(the file is not a Tiled map: it has no "layers")");
  EXPECT_EQ(refusal(tmx("<tileset firstgid='1' source='gone.tsx'/>")),
            "tileset " + quoted("gone.tsx") + ": can't read the file: No such file or directory");
  write("{}", "empty.json");
  EXPECT_EQ(refusal(tmx("<tileset firstgid='1' source='empty.json'/>")),
            "tileset " + quoted("empty.json") +
                R"(: the file is not a Tiled tileset: it has no "tilewidth" or "tiles")");
  EXPECT_EQ(refusal(tmx(objects("<object template='empty.json'/>"))),
            R"(layer "things": template )" + quoted("empty.json") +
                ": the file is not a Tiled template: it has no object");
  EXPECT_EQ(refusal(tmj(R"("layers":[{"name":"a","data":[]}])")),
            R"(layer "a": the type "" is not tilelayer, objectgroup or group)");
  EXPECT_EQ(refusal(tmx(objects("<object template='map'/>"))),
            R"(layer "things": template )" + quoted("map") +
                R"(: the file holds a "map", not a Tiled template)");
}

TEST_F(Import, NamesWhatIsWrongWithAMap) {
  EXPECT_EQ(refusal(tmx("", "orientation='isometric'")),
            R"(the map is "isometric", and only orthogonal maps can be imported)");
  EXPECT_EQ(refusal(tmx("", "width='0'")),
            R"("width": expected a whole number from 1 to 100000000, found "0")");
  EXPECT_EQ(refusal(tmx(layer("a", "1,1"))),
            R"(layer "a": the data holds 2 tiles, but its width and height call for 6)");
  EXPECT_EQ(refusal(tmx(layer("a", "?!?!", "encoding='base64'"))),
            R"(layer "a": the data is not valid base64)");
  EXPECT_EQ(refusal(tmx(layer("a", "AAAA", "encoding='base64' compression='zlib'"))),
            R"(layer "a": the compressed data is damaged)");
  EXPECT_EQ(refusal(tmx(layer("a", "AAAA", "encoding='base64' compression='lz4'"))),
            R"(layer "a": the compression "lz4" is not zlib, gzip or zstd)");
  EXPECT_EQ(refusal(tmx(objects("<object x='nan'/>"))),
            R"(layer "things": "x": expected a number from -1e9 to 1e9, found "nan")");
  EXPECT_EQ(refusal(tmj(R"("layers":[{"offsetx":null}])")),
            R"(layer "": "offsetx": expected a number from -1e9 to 1e9, found null)");
  EXPECT_EQ(refusal(tmx(objects("<object><polygon points='0,0 1,inf'/></object>"))),
            R"(layer "things": "1,inf" is not a point of a polygon)");
  EXPECT_EQ(refusal(tmx(layer("walls", "1,1,1,1,1,1"))),
            "the map has no player, and no free cell to put one on");
}

TEST_F(Import, RefusesWhatTheDungeonWould) {
  EXPECT_EQ(refusal(tmx("", "width='257' height='2'")),
            "the map is 257 by 2 tiles, and a dungeon's sides are 256 at most");
  EXPECT_EQ(refusal(tmx("<tileset firstgid='1'><tile id='0' type='enemy'/></tileset>"
                        "<layer width='256' height='2'><data encoding='csv'>0" +
                            repeated(",1", 511) + "</data></layer>",
                        "width='256' height='2'")),
            "map, row 2, column 246: a map has 500 enemies at most");
}

TEST_F(Import, UnpacksNoMoreThanALayerHolds) {
  for (const auto& [compression, zeros] : std::vector<std::pair<std::string, std::string>>{
           {"zlib", "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"},
           {"zstd", "KLUv/QRoTAAACAABAPz/ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAwAQAPE+FuE="}}) {
    EXPECT_EQ(
        refusal(tmx(layer("a", zeros, "encoding='base64' compression='" + compression + "'"))),
        R"(layer "a": the data holds more tiles than its width and height allow)");
  }
}

TEST_F(Import, RefusesHugeAndDeepFiles) {
  EXPECT_EQ(refusal(tmx("<layer name='a' width='99999999' height='99999999'/>")),
            R"(layer "a": the map has more than 4194304 tiles and corners of objects)");
  EXPECT_EQ(refusal(tmx(objects("<object name='key' x='-1e9'/><object name='key' x='1e9'/>"),
                        "infinite='1'")),
            "the map is 200000001 by 1 tiles, and a dungeon's sides are 256 at most");

  constexpr int deep = 100'000;
  const std::string too_deep = "groups are nested more than 64 deep";
  EXPECT_EQ(refusal(tmx(repeated("<group>", deep) + repeated("</group>", deep))), too_deep);
  EXPECT_EQ(refusal(tmj(repeated(R"("layers":[{"type":"group",)", deep) + R"("layers":[])" +
                        repeated("}]", deep))),
            too_deep);
  EXPECT_EQ(refusal(tmj(R"("layers":)" + repeated("[", deep) + repeated("]", deep))),
            R"("layers": expected an object, found a list)");
  const std::string nested = "properties are nested more than 64 deep";
  EXPECT_EQ(refusal(tmx("<group>" + repeated("<properties><property>", deep) +
                        repeated("</property></properties>", deep) + "</group>")),
            nested);
  EXPECT_EQ(refusal(tmj(R"("layers":[{"properties":)" + repeated(R"({"a":)", deep) + "1" +
                        repeated("}", deep) + "}]")),
            R"(layer "": )" + nested);
  EXPECT_EQ(refusal(tmx(repeated("<layer/>", 10'001))), "the map has more than 10000 layers");
  EXPECT_EQ(refusal("{" + std::string(1'000'000, '[')),
            "the map has more than 1000000 lists and objects");

  const fs::path large = write("");
  fs::resize_file(large, 17U << 20U);
  EXPECT_EQ(refusal_of(large), "a map with its tilesets and templates may take up 16 MiB at most");
}

class Corpus : public testing::Test {
 protected:
  void SetUp() override {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the tests have one thread.
    const char* corpus = std::getenv("GRIDSTEP_CORPUS");
    if (!corpus) GTEST_SKIP() << "GRIDSTEP_CORPUS is not set";
    folder_ = fs::path(corpus) / "tiled";
  }
  fs::path file(const std::string& name) const { return folder_ / name; }

 private:
  fs::path folder_;
};

TEST_F(Corpus, OneMapInFiveEncodings) {
  for (const std::string name : {"all_layer_types", "b64", "b64_gzip", "b64_zlib", "b64_zstd"}) {
    const fs::path map = file("pytiled/layer_tests/" + name + "/map.json");
    EXPECT_EQ(playable(map).rows.size(), 6U) << name;
    // Its one tile layer is full.
    EXPECT_EQ(refusal_of(map, {"Tile Layer 1"}),
              "the map has no player, and no free cell to put one on");
  }
}

TEST_F(Corpus, WallsAndActorsOfOldAndNewVersions) {
  for (const std::string name : {"test-zlib.json", "test-gzip.json"}) {
    EXPECT_EQ(playable(file("excalibur/example/formats/" + name), {"Static"}).rows,
              (Lines{"#...e....#", ".#......#.", "..........", "...#..@...", ".e..##....",
                     "....##...e", "...#..#...", ".e........", ".#......#.", "#....e...#"}));
  }
  EXPECT_EQ(playable(file("excalibur/example/formats/test-v1-external.json"), {"Static"}).rows,
            (Lines{"#...e....#", ".#......#.", "..#....#..", "...#..@...", "e.........",
                   ".........e", "...#..#...", ".e#....#..", ".#......#.", "#...e....#"}));
}

TEST_F(Corpus, TheOtherMaps) {
  const Lines cropped =
      playable(file("excalibur/test/unit/tiled/parser-spec/orthogonal-infinite.tmj")).rows;
  EXPECT_EQ(cropped.size(), 17U);
  EXPECT_EQ(cropped.front().size(), 19U);
  playable(file("excalibur/example/formats/test-v1.json"));
  playable(file("excalibur/test/unit/tiled/tiled-resource-spec/list-properties.tmj"));
  playable(file("pytiled/map_tests/external_tileset_dif_dir/map.json"));
  EXPECT_EQ(refusal_of(file("excalibur/example/isometric-infinite/isometric-infinite.tmj")),
            R"(the map is "isometric", and only orthogonal maps can be imported)");
}

}  // namespace
}  // namespace gridstep::tiled
