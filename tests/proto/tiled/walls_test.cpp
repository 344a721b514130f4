// Every way in which a map can say what is solid.
#include "fixture.hpp"

namespace gridstep::tiled {
namespace {

const Lines walled{"@#.", "..."};
const Lines open{"@..", "..."};

std::string property(const std::string& name, const std::string& value) {
  return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}
const std::string solid = property("solid", "true");
const std::string not_solid = property("collides", "false");

// With the first tile of the tileset in the second cell.
std::string one_tile(const std::string& attributes, const std::string& inside = "") {
  return "<layer width='3' height='2' " + attributes + ">" + inside +
         "<data encoding='csv'>0,1,0,0,0,0</data></layer>";
}
std::string tileset(const std::string& tile, const std::string& type = "",
                    const std::string& own = "") {
  return "<tileset firstgid='1' tilewidth='10' tileheight='10'>" + own + "<tile id='0' type='" +
         type + "'>" + tile + "</tile></tileset>";
}
std::string group(const std::string& name, const std::string& inside) {
  return "<group name='" + name + "'>" + inside + "</group>";
}
std::string one_object(const std::string& attributes, const std::string& inside = "") {
  return "<object x='10' width='10' height='10' " + attributes + ">" + inside + "</object>";
}
const std::string shape = "<objectgroup><object width='10' height='10'/></objectgroup>";

const std::string project = R"({"folders":["maps"],"propertyTypes":[
  {"name":"Rock","type":"class","useAs":["tile","object","layer","tileset","property"],
   "members":[{"name":"solid","type":"bool","value":true}]},
  {"name":"Mist","type":"class","useAs":["tile","layer"],
   "members":[{"name":"solid","type":"bool","value":false}]},
  {"name":"Crate","type":"class","useAs":["object"],"members":[
    {"name":"self","type":"class","propertyType":"Crate","value":{}},
    {"name":"body","type":"class","propertyType":"Rock","value":{}}]}]})";

class Walls : public Import {
 protected:
  Lines notes(const std::string& body) const { return playable(write(tmx(body))).notes; }
  std::string first_warning(const std::string& body) const {
    return playable(write(tmx(body))).warnings.at(0);
  }
  Lines in_project(const std::string& body) const {
    write(project, "game.tiled-project");
    return playable(write(tmx(body), "maps/caves/map.tmx")).rows;
  }
};

TEST_F(Walls, APropertyOutranksAName) {
  EXPECT_EQ(rows(tmx(one_tile("name='Wall shadows'", not_solid))), open);
  EXPECT_EQ(rows(tmx(tileset(not_solid) + one_tile("name='Walls'"))), open);
  EXPECT_EQ(rows(tmx(tileset(not_solid, "wall") + one_tile(""))), open);
  EXPECT_EQ(rows(tmx(tileset("", "", not_solid) + one_tile("name='Walls'"))), open);
  EXPECT_EQ(rows(tmx(group("Decor", not_solid + one_tile("name='Walls'")))), open);
  EXPECT_EQ(rows(tmx(objects(one_object("name='wall'", not_solid), "Collision"))), open);
  EXPECT_EQ(rows(tmx(one_tile("name='No collision'", solid))), walled);
  EXPECT_EQ(rows(tmx(one_tile("name='Wall shadows'", not_solid)), {"Wall shadows"}), walled);
}

TEST_F(Walls, TheNearerOfTwoPropertiesCounts) {
  EXPECT_EQ(rows(tmx(tileset("", "", solid) + one_tile(""))), walled);
  EXPECT_EQ(rows(tmx(tileset(not_solid, "", solid) + one_tile(""))), open);
  EXPECT_EQ(rows(tmx(tileset(not_solid) + one_tile("", solid))), walled);
  EXPECT_EQ(rows(tmx(tileset(solid) + one_tile("", not_solid))), open);
  EXPECT_EQ(rows(tmx(group("", solid + group("", one_tile(""))))), walled);
  EXPECT_EQ(rows(tmx(group("", solid + one_tile("", not_solid)))), open);
  EXPECT_EQ(rows(tmx(objects(solid + one_object("", not_solid)))), open);
  EXPECT_EQ(rows(tmx(tileset(solid) + objects(one_object("gid='1' y='10'")))), walled);
  EXPECT_EQ(rows(tmx(tileset(solid) + objects(one_object("gid='1' y='10'", not_solid)))), open);

  write("<template><object>" + solid + "</object></template>", "rock.tx");
  EXPECT_EQ(rows(tmx(objects(one_object("template='rock.tx'")))), walled);
  EXPECT_EQ(rows(tmx(objects(one_object("template='rock.tx'", not_solid)))), open);
}

TEST_F(Walls, APropertyHasManySpellings) {
  using Pairs = std::vector<std::pair<std::string, std::string>>;
  for (const auto& [name, value] : Pairs{{"isSolid", "TRUE"},
                                         {"has_collision", "yes"},
                                         {"Blocked", "1"},
                                         {"walkable", "false"},
                                         {"collision", "Solid"}}) {
    EXPECT_EQ(rows(tmx(one_tile("", property(name, value)))), walled) << name;
  }
  for (const auto& [name, value] :
       Pairs{{"collidable", "0"}, {"passable", "true"}, {"noCollision", "true"}}) {
    EXPECT_EQ(rows(tmx(one_tile("name='Walls'", property(name, value)))), open) << name;
  }
  EXPECT_EQ(rows(tmx(one_tile("", property("solid colour", "true")))), open);
  EXPECT_EQ(
      rows(tmx(one_tile("", "<properties><property name='solid'>true</property></properties>"))),
      walled);
  EXPECT_EQ(rows(tmx(one_tile("", "<properties><property name='body' type='class'>" + solid +
                                      "</property></properties>"))),
            walled);
}

TEST_F(Walls, NamesAndClassesOfLayersAndGroups) {
  EXPECT_EQ(rows(tmx(group("Walls", group("North", one_tile("name='Bricks'"))))), walled);
  EXPECT_EQ(rows(tmx(group("Floor and walls", one_tile("name='Floor'")))), open);
  EXPECT_EQ(rows(tmx(group("Walls", one_tile("name='Water'")))), (Lines{"@~.", "..."}));
  EXPECT_EQ(rows(tmx(group("Water", one_tile("name='Lake'")))), (Lines{"@~.", "..."}));
  EXPECT_EQ(rows(tmx(group("Walls", one_tile("name='Non-solid'")))), open);
  EXPECT_EQ(rows(tmx(one_tile("name='Rocks' class='Collision'"))), walled);
  EXPECT_EQ(rows(tmx(tileset("", "Solid") + one_tile(""))), walled);
  EXPECT_EQ(rows(tmx(objects(one_object("type='Collider'")))), walled);
  EXPECT_EQ(rows(tmx(objects(one_object("type='Collider' name='door'")))), (Lines{"@D.", "..."}));
}

TEST_F(Walls, CollisionShapesCountWhereNothingElseSpeaks) {
  EXPECT_EQ(rows(tmx(tileset(shape) + one_tile(""))), walled);
  EXPECT_EQ(rows(tmx(tileset(shape) + objects(one_object("gid='1' y='10'")))), walled);
  EXPECT_EQ(
      rows(
          tmx(tileset("<objectgroup><object><polyline points='0,0 10,0'/></object></objectgroup>") +
              one_tile(""))),
      walled);
  EXPECT_EQ(rows(tmx(tileset(not_solid + shape) + one_tile(""))), open);
  EXPECT_EQ(rows(tmx(tileset(shape) + one_tile("name='No collision'"))), open);
  EXPECT_EQ(rows(tmx(tileset(shape, "water") + one_tile(""))), (Lines{"@~.", "..."}));
  EXPECT_EQ(rows(tmx(tileset(shape) + one_tile("") + objects("", "Fence")), {"Fence"}), open);
  for (const std::string& none :
       {std::string(), std::string("<object x='5' y='5'><point/></object>"),
        "<object width='10' height='10'>" + not_solid + "</object>"}) {
    EXPECT_EQ(rows(tmx(tileset("<objectgroup>" + none + "</objectgroup>") + one_tile(""))), open)
        << none;
  }
}

TEST_F(Walls, AClassGivesItsDefaults) {
  EXPECT_EQ(in_project(tileset("", "Rock") + one_tile("")), walled);
  EXPECT_EQ(in_project(tileset(not_solid, "Rock") + one_tile("")), open);
  EXPECT_EQ(in_project(tileset("", "Mist") + one_tile("name='Walls'")), open);
  EXPECT_EQ(in_project("<tileset firstgid='1' class='Rock'/>" + one_tile("")), walled);
  EXPECT_EQ(in_project(one_tile("class='Rock'")), walled);
  EXPECT_EQ(in_project(tileset(solid) + one_tile("class='Mist'")), walled);
  EXPECT_EQ(in_project(objects(one_object("type='Crate'"))), walled);
  EXPECT_EQ(in_project(tileset("", "Crate") + one_tile("")), open);
  EXPECT_EQ(in_project(tileset("", "Rock") + objects(one_object("gid='1' y='10'"))), walled);
  EXPECT_EQ(in_project(tileset("", "Rock") + objects(one_object("gid='1' y='10' type='Bush'"))),
            open);
  EXPECT_EQ(in_project(tileset(not_solid) + objects(one_object("gid='1' y='10' type='Rock'"))),
            open);
  EXPECT_EQ(in_project(one_tile("",
                                "<properties><property name='body' type='class' "
                                "propertytype='Rock'/></properties>")),
            walled);
}

TEST_F(Walls, ObjectTypesOfOldVersionsGiveTheirs) {
  write(
      "<objecttypes><objecttype name='Rock'><property name='solid' type='bool' default='true'/>"
      "</objecttype></objecttypes>",
      "types.xml");
  write(R"([{"name":"Rock","properties":[{"name":"solid","type":"bool","value":true}]}])",
        "types.json");
  for (const std::string types : {"types.xml", "types.json"}) {
    write(R"({"objectTypesFile":")" + types + "\"}", "game.tiled-project");
    EXPECT_EQ(rows(tmx(tileset("", "Rock") + one_tile(""))), walled) << types;
  }
}

TEST_F(Walls, AProjectCountsIfItAloneHoldsTheMap) {
  const std::string rocks = tileset("", "Rock") + one_tile("");
  const fs::path named = write(project, "game.tiled-project");
  const fs::path outside = write(tmx(rocks), "mapsakes/map.tmx");
  EXPECT_EQ(playable(outside).rows, open);
  EXPECT_EQ(playable(outside).warnings.at(0),
            "found no project for the map; name one with --project if the defaults of these "
            "classes make walls: \"Rock\"");
  EXPECT_EQ(import_dungeon(outside, {}, named).rows, walled);

  EXPECT_EQ(first_warning(tileset("", "rock") + one_tile("")),
            R"(the project lacks these classes, so they have no defaults: "rock")");

  const fs::path other = write(project, "other.tiled-project");
  EXPECT_TRUE(first_warning(rocks).starts_with("several projects in "));
  fs::remove(other);
  write("{\n,", "game.tiled-project");
  EXPECT_TRUE(refusal(tmx(rocks)).ends_with("game.tiled-project\": line 2: not valid JSON"));
}

TEST_F(Walls, JsonSaysTheSame) {
  write(project, "game.tiled-project");
  EXPECT_EQ(rows(tmj(R"("tilesets":[
      {"firstgid":1,"tiles":[
        {"id":0,"objectgroup":{"objects":[{"x":2,"y":2,"width":6,"height":6,"ellipse":true}]}},
        {"id":1,"type":"Rock"},
        {"id":2,"properties":[{"name":"body","type":"class","propertytype":"Rock","value":{"solid":false}}]}]},
      {"firstgid":4,"properties":[{"name":"solid","type":"bool","value":true}]}],
      "layers":[
        {"type":"tilelayer","width":3,"height":2,"data":[0,1,2,3,4,0]},
        {"type":"group","name":"Walls","layers":[
          {"type":"tilelayer","width":3,"height":2,"data":[0,0,0,0,0,3]},
          {"type":"tilelayer","width":3,"height":2,"data":[1,0,0,0,0,0],
           "properties":[{"name":"collides","type":"bool","value":false}]}]}])")),
            (Lines{"@##", ".#."}));
}

TEST_F(Walls, SaysWhichLayersMadeThemAndWhy) {
  write(project, "game.tiled-project");
  EXPECT_EQ(
      notes(tileset(shape) + one_tile("name='Ground'") +
            group("Walls", layer("Bricks", "0,2,2,0,0,0")) +
            one_tile("name='Wall shadows'", not_solid) + layer("Grass", "2,2,2,2,2,2") +
            objects(one_object("type='Rock'"))),
      (Lines{R"(layer "Ground" makes walls of 1 tile, because of the collision shapes of the tile)",
             R"(layer "Bricks" makes walls of 2 tiles, because of the name of the group "Walls")",
             R"(layer "Wall shadows" makes no walls of 1 tile, because of the property "collides" )"
             "of the layer, despite the name of the layer",
             R"(layer "things" makes walls of 1 object, because of the property "solid" of the )"
             R"(class "Rock")"}));
  EXPECT_EQ(playable(write(tmx(one_tile("name='Trees'"))), {"Trees"}).notes,
            Lines{R"(layer "Trees" makes walls of 1 tile, because of --solid)"});
}

TEST_F(Walls, WarnsOfWhatItCannotRead) {
  for (const char* value : {"top", "", "2"}) {
    EXPECT_EQ(first_warning(one_tile("", property("collides", value))),
              R"(ignored properties where they are neither true nor false: "collides")");
  }
  EXPECT_EQ(first_warning(tileset("", "",
                                  "<wangsets><wangset><wangcolor name='Cliff'>" + solid +
                                      "</wangcolor></wangset></wangsets>")),
            R"(a terrain's properties make no walls; give them to the tiles of "Cliff")");
}

}  // namespace
}  // namespace gridstep::tiled
