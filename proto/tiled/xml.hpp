#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace gridstep::tiled {

/// A map, a tileset, a template or a list of object types in the shape of its JSON twin, as far as
/// the reader looks. Attributes stay text, and so do CSV data and the points of a polygon.
nlohmann::json xml_to_json(const std::string& text);

}  // namespace gridstep::tiled
