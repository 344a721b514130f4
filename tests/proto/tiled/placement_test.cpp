// All that moves where Tiled shows a tile.
#include "fixture.hpp"

namespace gridstep::tiled {
namespace {

const std::string flipped_across = std::to_string(0x8000'0001U);
const std::string flipped_down = std::to_string(0x4000'0001U);
const std::string flipped_diagonally = std::to_string(0x2000'0001U);

std::string tileset(int width, int height, const std::string& inside = "",
                    const std::string& more = "") {
  return "<tileset firstgid='1' tilewidth='" + std::to_string(width) + "' tileheight='" +
         std::to_string(height) + "' " + more + ">" + inside + "</tileset>";
}
// With one tile, in the middle of the bottom row.
std::string walls(const std::string& gid = "1", const std::string& name = "Walls") {
  return layer(name, "0,0,0,0," + gid + ",0");
}

using Placement = Import;

TEST_F(Placement, ATilesetsOffsetMovesTilesAndObjects) {
  const std::string offset = "<tileoffset x='10' y='-10'/>";
  EXPECT_EQ(rows(tmx(tileset(10, 10, offset) + walls())), (Lines{"@.#", "..."}));
  EXPECT_EQ(rows(tmx(tileset(10, 10, "<tileoffset x='4' y='-4'/>") + walls())),
            (Lines{"@..", ".#."}));
  EXPECT_EQ(rows(tmx(tileset(10, 10, offset + "<tile id='0' type='key'/>") + walls())),
            (Lines{"@.k", "..."}));
  EXPECT_EQ(rows(tmx(tileset(10, 10, offset) + objects("<object name='key' gid='1' y='20'/>"))),
            (Lines{"@k.", "..."}));
  EXPECT_EQ(rows(tmj(R"("tilesets":[{"firstgid":1,"tileoffset":{"x":-10,"y":0}}],"layers":[
      {"type":"tilelayer","name":"Walls","width":3,"height":2,"data":[0,0,0,0,1,0]}])")),
            (Lines{"@..", "#.."}));
}

TEST_F(Placement, AnOffsetIsScaledAndTurnedWithItsObject) {
  const std::string half = tileset(5, 5, "<tileoffset x='5' y='0'/>");
  const std::string key = "<object name='key' gid='1' width='10' height='10' ";
  EXPECT_EQ(rows(tmx(half + objects(key + "x='4' y='10'/>"))), (Lines{"@k.", "..."}));
  EXPECT_EQ(rows(tmx(half + objects(key + "x='6' y='10'/>"))), (Lines{"@.k", "..."}));
  EXPECT_EQ(rows(tmx(half + objects(key + "rotation='90'/>"))), (Lines{"@..", "k.."}));
}

TEST_F(Placement, OffsetsAddUpBeforeTheyAreRounded) {
  EXPECT_EQ(rows(tmx(tileset(10, 10, "<tileoffset x='3'/>") + "<group offsetx='3'>" + walls() +
                     "</group>")),
            (Lines{"@..", "..#"}));
  EXPECT_EQ(rows(tmx("<layer name='Walls' x='1' y='1' width='1' height='1'><data "
                     "encoding='csv'>1</data></layer>")),
            (Lines{"@..", ".#."}));
}

TEST_F(Placement, ALargeTileCoversTheCellsAboveAndRightOfIt) {
  const Imported large = playable(write(tmx(tileset(20, 20) + walls())));
  EXPECT_EQ(large.rows, (Lines{"@##", ".##"}));
  EXPECT_EQ(large.warnings.at(0),
            "tiles that are larger than a cell, and have no collision shape, fill all that they "
            "cover on the layers \"Walls\"");
  EXPECT_EQ(rows(tmx(tileset(10, 15) + walls())), (Lines{"@..", ".#."}));
  EXPECT_EQ(rows(tmx(tileset(10, 20) + walls(flipped_diagonally))), (Lines{"@..", ".##"}));
  EXPECT_EQ(rows(tmx(tileset(20, 20, "", "tilerendersize='grid'") + walls())),
            (Lines{"@..", ".#."}));
  EXPECT_EQ(
      rows(tmx(tileset(20, 20, "<tile id='0'><image width='10' height='20'/></tile>") + walls())),
      (Lines{"@#.", ".#."}));
  EXPECT_EQ(rows(tmx(tileset(20, 30, "<tile id='0' type='key'/>") + walls())),
            (Lines{"@..", ".k."}));
  EXPECT_EQ(rows(tmx(tileset(20, 20) +
                         layer("Walls", "<chunk x='0' y='0' width='1' height='1'>1</chunk>") +
                         objects("<object name='hero' x='-5' y='5'/>"),
                     "infinite='1'")),
            (Lines{".##", "@##"}));
}

TEST_F(Placement, CollisionShapesFlipWithTheirTile) {
  const std::string tree = tileset(
      20, 20,
      "<tile id='0'><objectgroup><object y='10' width='10' height='10'/></objectgroup></tile>");
  EXPECT_EQ(rows(tmx(tree + walls())), (Lines{"@..", ".#."}));
  EXPECT_EQ(rows(tmx(tree + walls(flipped_across, "Trees"))), (Lines{"@..", "..#"}));
  EXPECT_EQ(rows(tmx(tree + walls(flipped_down, "Trees"))), (Lines{"@#.", "..."}));
  EXPECT_EQ(rows(tmx(tree + walls(flipped_diagonally, "Trees"))), (Lines{"@.#", "..."}));
  EXPECT_EQ(rows(tmx(tree + objects("<object gid='" + flipped_across + "' y='20'/>"))),
            (Lines{"@..", ".#."}));
}

TEST_F(Placement, AnObjectsPictureMayKeepItsAspect) {
  const std::string wide = objects("<object gid='1' y='20' width='30' height='10'/>", "Walls");
  EXPECT_EQ(rows(tmx(tileset(10, 10) + wide)), (Lines{"@..", "###"}));
  EXPECT_EQ(rows(tmx(tileset(10, 10, "", "fillmode='preserve-aspect-fit'") + wide)),
            (Lines{"@..", ".#."}));
}

TEST_F(Placement, WarnsOfParallaxWhereItMatters) {
  const std::string map =
      tmx("<group parallaxx='0.5'>" + walls() + walls("1", "Clouds") + "</group>");
  EXPECT_EQ(playable(write(map)).warnings.at(0),
            R"(Tiled moves layers with parallax as it scrolls; ignored that for "Walls")");
}

}  // namespace
}  // namespace gridstep::tiled
