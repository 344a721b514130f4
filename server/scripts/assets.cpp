#include "server/scripts/assets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <nlohmann/json.hpp>
#include <span>

#include "proto/json/json.hpp"
#include "server/access/tokens.hpp"

namespace gridstep::server {
namespace {

using namespace std::string_view_literals;

// 0 beyond the end.
template <boost::endian::order Order>
std::size_t word_at(std::string_view bytes, std::size_t offset) {
  if (bytes.size() < offset + 4) return 0;
  const std::span word = std::as_bytes(std::span(bytes.substr(offset, 4)));
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast)
  return boost::endian::endian_load<std::uint32_t, 4, Order>(
      reinterpret_cast<const unsigned char*>(word.data()));
}

// These look only at what holds a file together, which is what a cut download, a text editor or a
// pointer of Git LFS gets wrong. The page tells of one that a browser can't decode.

bool is_png(std::string_view bytes) {
  constexpr auto big = boost::endian::order::big;
  if (!bytes.starts_with("\x89PNG\r\n\x1A\n")) return false;
  for (bytes.remove_prefix(8); bytes.size() >= 12 + word_at<big>(bytes, 0);) {
    const std::string_view chunk = bytes.substr(4, 4 + word_at<big>(bytes, 0));
    boost::crc_32_type sum;
    sum.process_bytes(chunk.data(), chunk.size());
    if (sum.checksum() != word_at<big>(bytes, 4 + chunk.size())) return false;
    if (chunk == "IEND") return true;
    bytes.remove_prefix(8 + chunk.size());
  }
  return false;
}

bool is_jpeg(std::string_view bytes) {
  return bytes.starts_with("\xFF\xD8\xFF") &&
         bytes.find("\xFF\xD9", bytes.rfind("\xFF\xDA")) != std::string_view::npos;
}

bool is_gif(std::string_view bytes) {
  return bytes.starts_with("GIF8") && bytes.rfind("\0;"sv) != std::string_view::npos;
}

bool is_riff(std::string_view bytes, std::string_view form) {
  // A program that writes to a pipe can't go back for the length, and gives the highest.
  constexpr std::size_t unknown_length = 0x7FFF'0000;
  const std::size_t length = word_at<boost::endian::order::little>(bytes, 4);
  return bytes.size() > 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == form &&
         (length <= bytes.size() || length >= unknown_length);
}

bool is_mp3(std::string_view bytes) {
  constexpr std::size_t frame_start = 0xFFE0'0000;
  return bytes.starts_with("ID3") || word_at<boost::endian::order::big>(bytes, 0) >= frame_start;
}

enum class AssetKind { picture, sound };

struct AssetFormat {
  std::string_view extension;
  AssetKind kind;
  bool (*is_whole)(std::string_view);
};

constexpr auto asset_formats = std::to_array<AssetFormat>({
    {".png", AssetKind::picture, is_png},
    {".jpg", AssetKind::picture, is_jpeg},
    {".jpeg", AssetKind::picture, is_jpeg},
    {".gif", AssetKind::picture, is_gif},
    {".webp", AssetKind::picture, [](std::string_view bytes) { return is_riff(bytes, "WEBP"); }},
    {".wav", AssetKind::sound, [](std::string_view bytes) { return is_riff(bytes, "WAVE"); }},
    {".mp3", AssetKind::sound, is_mp3},
    {".ogg", AssetKind::sound, [](std::string_view bytes) { return bytes.starts_with("OggS"); }},
    {".m4a", AssetKind::sound, [](std::string_view bytes) { return bytes.find("ftyp") == 4; }},
});

const AssetFormat* format_of(std::string_view name) {
  const auto* const found = std::ranges::find_if(asset_formats, [&](const AssetFormat& format) {
    return boost::iends_with(name, format.extension);
  });
  return found == asset_formats.end() ? nullptr : found;
}

std::string path_of(const ScriptFolder& folder, const std::string& name) {
  return proto::excerpt(folder.path + (folder.path.empty() ? "" : "/") + "assets/" + name);
}

void require_asset(const ScriptFolder& folder, const std::string& name, AssetKind kind) {
  if (name.empty()) return;
  const char* const what = kind == AssetKind::picture ? "picture" : "sound";
  if (const AssetFormat* format = format_of(name); !format || format->kind != kind) {
    std::vector<std::string_view> extensions;
    for (const AssetFormat& other : asset_formats) {
      if (other.kind == kind) extensions.push_back(other.extension);
    }
    throw std::runtime_error(fmt::format("the look names {} as a {}, and those are {}",
                                         path_of(folder, name), what, fmt::join(extensions, ", ")));
  }
  if (folder.assets.contains(name)) return;
  const auto is_alike = [&](const auto& file) {
    return boost::iequals(file.first, name) || name == "assets/" + file.first;
  };
  const auto alike = std::ranges::find_if(folder.assets, is_alike);
  throw std::runtime_error(fmt::format(
      "the look names the {} {}, and there is no such file{}", what, path_of(folder, name),
      alike == folder.assets.end() ? "" : "; write " + proto::excerpt(alike->first)));
}

void require_assets_of(const Look& look, const ScriptFolder& folder) {
  for (const Look::Skin& skin : look.skins) require_asset(folder, skin.picture, AssetKind::picture);
  for (const std::string& name : {look.floor.picture, look.background})
    require_asset(folder, name, AssetKind::picture);
  for (const Look::Effect& effect : look.effects)
    require_asset(folder, effect.sound, AssetKind::sound);
  for (const std::string& name : {look.win_sound, look.lose_sound})
    require_asset(folder, name, AssetKind::sound);
}

std::string digest_of_asset(std::string_view content) {
  constexpr std::size_t digits = 32;
  return hash_token(content).substr(0, digits);
}

}  // namespace

bool is_asset_name(std::string_view name) {
  return format_of(name) != nullptr;
}

void add_assets(GameType& game, const ScriptFolder& folder) {
  require_assets_of(game.about.look, folder);
  Assets assets;
  proto::OrderedJson list;
  for (const auto& [name, file] : folder.assets) {
    const AssetFormat* const format = format_of(name);
    if (!format) continue;
    if (!format->is_whole(*file.content)) {
      throw std::runtime_error(
          fmt::format("{} is damaged, or is no {} file", path_of(folder, name), format->extension));
    }
    const std::string stored_as = digest_of_asset(*file.content) + std::string(format->extension);
    assets.files[stored_as] = file.content;
    list[name] = stored_as;
  }
  if (assets.files.empty()) return;
  const auto text = std::make_shared<const std::string>(proto::dump(list));
  assets.digest = digest_of_asset(*text);
  assets.files[assets.digest + ".json"] = text;
  game.assets = std::make_shared<const Assets>(std::move(assets));
}

}  // namespace gridstep::server
