#include "proto/tiled/documents.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "proto/tiled/error.hpp"
#include "proto/tiled/xml.hpp"

namespace gridstep::tiled {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::uintmax_t max_mebibytes = 16;
// Two bytes of JSON make a list or an object, which takes fifty times that in memory.
constexpr int max_brackets = 1'000'000;
constexpr int max_layer_count = 10'000;
constexpr int max_group_depth = 64;
constexpr int max_property_depth = 64;

// By content, since a file's extension is whatever its author typed. Messages give a line and
// never its text: a map can name any file as its tileset.
json parse(const std::string& text) {
  const std::size_t mark = text.find_first_of("{<");
  if (mark == std::string::npos) throw MapError("the file is neither JSON nor XML");
  if (text[mark] == '<') return xml_to_json(text);
  if (text.find('\0') != std::string::npos) throw MapError("the file is not text in UTF-8");
  try {
    return json::parse(text);
  } catch (const json::parse_error& error) {
    throw MapError(name_line(text, error.byte - 1) + ": not valid JSON");
  } catch (const json::out_of_range&) {
    throw MapError("a number is too large for JSON");
  }
}

}  // namespace

void LayerCount::add(int depth) {
  if (++count_ > max_layer_count) {
    throw MapError("the map has more than " + std::to_string(max_layer_count) + " layers");
  }
  if (depth > max_group_depth) {
    throw MapError("groups are nested more than " + std::to_string(max_group_depth) + " deep");
  }
}

void check_property_depth(int depth) {
  if (depth <= max_property_depth) return;
  throw MapError("properties are nested more than " + std::to_string(max_property_depth) + " deep");
}

std::string name_line(std::string_view text, std::size_t offset) {
  return "line " + std::to_string(std::ranges::count(text.substr(0, offset), '\n') + 1);
}

Node Documents::open(const fs::path& file, std::string_view kind) {
  std::error_code error;
  const fs::path real = fs::canonical(file, error);
  if (error) throw MapError("can't read the file: " + error.message());
  std::shared_ptr<const json>& document = open_[real];
  if (!document) document = std::make_shared<const json>(parse(read(real)));

  const Node root(*document, kind);
  // Old files don't say what they are.
  if (!root.is_list() && root["type"] && root["type"].text() != kind) {
    throw MapError("the file holds a " + quote(root["type"].text()) + ", not a Tiled " +
                   std::string(kind));
  }
  return root;
}

std::string Documents::read(const fs::path& file) {
  // A device or a pipe might never end.
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw MapError("can't read the file: it is not a regular file");
  bytes_read_ += size;
  if (bytes_read_ > max_mebibytes << 20U) {
    throw MapError("a map with its tilesets and templates may take up " +
                   std::to_string(max_mebibytes) + " MiB at most");
  }

  std::ifstream stream(file, std::ios::binary);
  std::string text(size, '\0');
  if (!stream.read(text.data(), std::ssize(text))) {
    throw MapError("can't read the file: " + std::generic_category().message(errno));
  }
  brackets_read_ += std::ranges::count(text, '[') + std::ranges::count(text, '{');
  if (brackets_read_ > max_brackets) {
    throw MapError("the map has more than " + std::to_string(max_brackets) + " lists and objects");
  }
  return text;
}

}  // namespace gridstep::tiled
