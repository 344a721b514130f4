#include "proto/tiled/xml.hpp"

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "proto/tiled/documents.hpp"
#include "proto/tiled/error.hpp"

namespace gridstep::tiled {
namespace {

using nlohmann::json;
using Element = pugi::xml_node;

json attributes_of(Element element) {
  json result = json::object();
  for (const pugi::xml_attribute attribute : element.attributes()) {
    result[attribute.name()] = attribute.value();
  }
  return result;
}

template <class Convert>
json list_of(Element parent, const char* name, Convert convert) {
  json list = json::array();
  for (const Element child : parent.children(name)) list.push_back(convert(child));
  return list;
}

// The members of a property whose type is a class are properties in their turn.
json properties_of(Element parent, int depth) {
  check_property_depth(depth);
  return list_of(parent, "property", [depth](Element element) {
    json property = attributes_of(element);
    if (const Element members = element.child("properties"); !members.empty()) {
      property["value"] = properties_of(members, depth + 1);
    } else if (!property.contains("value") && property.value("type", "") != "class") {
      property["value"] = element.attribute("default").as_string(element.text().get());
    }
    return property;
  });
}

json with_properties(Element element) {
  json result = attributes_of(element);
  if (const Element properties = element.child("properties"); !properties.empty()) {
    result["properties"] = properties_of(properties, 0);
  }
  return result;
}

json object_of(Element element) {
  json object = with_properties(element);
  if (!element.child("ellipse").empty()) object["ellipse"] = true;
  for (const char* shape : {"polygon", "polyline"}) {
    const Element child = element.child(shape);
    if (!child.empty()) object[shape] = child.attribute("points").value();
  }
  return object;
}

json tile_of(Element element) {
  json tile = with_properties(element);
  for (const std::string side : {"width", "height"}) {
    const pugi::xml_attribute length = element.child("image").attribute(side.c_str());
    if (!length.empty()) tile["image" + side] = length.value();
  }
  if (const Element shapes = element.child("objectgroup"); !shapes.empty()) {
    tile["objectgroup"] = with_properties(shapes);
    tile["objectgroup"]["objects"] = list_of(shapes, "object", object_of);
  }
  return tile;
}

json tileset_of(Element element) {
  json tileset = with_properties(element);
  tileset["tileoffset"] = attributes_of(element.child("tileoffset"));
  tileset["tiles"] = list_of(element, "tile", tile_of);
  tileset["terrains"] = list_of(element.child("terraintypes"), "terrain", with_properties);
  tileset["wangsets"] = list_of(element.child("wangsets"), "wangset", [](Element set) {
    json wangset = with_properties(set);
    wangset["colors"] = list_of(set, "wangcolor", with_properties);
    return wangset;
  });
  return tileset;
}

json object_type_of(Element element) {
  json type = attributes_of(element);
  type["properties"] = properties_of(element, 0);
  return type;
}

json tiles_of(Element element, bool encoded) {
  if (encoded) return element.text().get();
  return list_of(element, "tile",
                 [](Element tile) { return tile.attribute("gid").as_string("0"); });
}

void add_data(json& layer, Element data) {
  layer.update(attributes_of(data));
  const bool encoded = !data.attribute("encoding").empty();
  layer["data"] = tiles_of(data, encoded);
  layer["chunks"] = list_of(data, "chunk", [encoded](Element element) {
    json chunk = attributes_of(element);
    chunk["data"] = tiles_of(element, encoded);
    return chunk;
  });
}

json layers_of(Element parent, int depth, LayerCount& count) {
  json layers = json::array();
  for (const Element element : parent.children()) {
    const std::string_view kind = element.name();
    if (kind != "layer" && kind != "objectgroup" && kind != "group" && kind != "imagelayer")
      continue;
    count.add(depth);
    json layer = with_properties(element);
    if (kind == "layer") add_data(layer, element.child("data"));
    if (kind == "objectgroup") layer["objects"] = list_of(element, "object", object_of);
    if (kind == "group") layer["layers"] = layers_of(element, depth + 1, count);
    layer["type"] = kind == "layer" ? "tilelayer" : kind;
    layers.push_back(std::move(layer));
  }
  return layers;
}

}  // namespace

json xml_to_json(const std::string& text) {
  // pugixml expands no entities of a document's own, and fetches nothing.
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (parsed.status != pugi::status_ok) {
    throw MapError(name_line(text, static_cast<std::size_t>(parsed.offset)) +
                   ": not valid XML: " + parsed.description());
  }

  const Element root = document.document_element();
  const std::string_view kind = root.name();
  if (kind == "objecttypes") return list_of(root, "objecttype", object_type_of);
  json result = kind == "tileset" ? tileset_of(root) : attributes_of(root);
  result["type"] = kind;
  if (kind == "map") {
    result["tilesets"] = list_of(root, "tileset", tileset_of);
    LayerCount count;
    result["layers"] = layers_of(root, 0, count);
  } else if (kind == "template") {
    if (!root.child("object").empty()) result["object"] = object_of(root.child("object"));
    if (!root.child("tileset").empty()) result["tileset"] = tileset_of(root.child("tileset"));
  }
  return result;
}

}  // namespace gridstep::tiled
