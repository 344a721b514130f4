#include "proto/tiled/tile_data.hpp"

#include <openssl/evp.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "proto/tiled/error.hpp"

namespace gridstep::tiled {
namespace {

using Bytes = std::vector<unsigned char>;
using Gids = std::vector<std::uint32_t>;

constexpr std::size_t bytes_per_tile = 4;
constexpr const char* overlong = "the data holds more tiles than its width and height allow";

Bytes from_base64(std::string_view text) {
  Bytes letters(text.begin(), text.end());
  std::erase_if(letters, [](unsigned char letter) { return std::isspace(letter) != 0; });
  Bytes bytes(letters.size());
  const int size = letters.empty() ? 0
                                   : EVP_DecodeBlock(bytes.data(), letters.data(),
                                                     static_cast<int>(letters.size()));
  const auto padding = std::ranges::count(letters, '=');
  if (size < 0 || padding > 2) throw MapError("the data is not valid base64");
  bytes.resize(static_cast<std::size_t>(size - padding));
  return bytes;
}

Bytes from_zlib_or_gzip(Bytes packed, std::size_t limit) {
  constexpr int either_header = MAX_WBITS + 32;
  Bytes bytes(limit + 1);
  z_stream stream{.next_in = packed.data(),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = bytes.data(),
                  .avail_out = static_cast<uInt>(bytes.size())};
  if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (stream.total_out > limit) throw MapError(overlong);
  if (status != Z_STREAM_END) throw MapError("the compressed data is damaged");
  bytes.resize(stream.total_out);
  return bytes;
}

Bytes from_zstd(const Bytes& packed, std::size_t limit) {
  Bytes bytes(limit);
  const std::size_t size = ZSTD_decompress(bytes.data(), limit, packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) throw MapError(overlong);
  if (ZSTD_isError(size) != 0) throw MapError("the compressed data is damaged");
  bytes.resize(size);
  return bytes;
}

Bytes unpack(Bytes packed, std::string_view compression, std::size_t limit) {
  if (compression.empty()) return packed;
  if (compression == "zstd") return from_zstd(packed, limit);
  if (compression == "zlib" || compression == "gzip") {
    return from_zlib_or_gzip(std::move(packed), limit);
  }
  throw MapError("the compression " + quote(compression) + " is not zlib, gzip or zstd");
}

Gids from_little_endian(const Bytes& bytes) {
  if (bytes.size() % bytes_per_tile != 0) throw MapError("the data ends in the middle of a tile");
  Gids gids(bytes.size() / bytes_per_tile);
  for (std::size_t n = 0; n < bytes.size(); ++n) {
    gids[n / bytes_per_tile] |= std::uint32_t{bytes[n]} << (8 * (n % bytes_per_tile));
  }
  return gids;
}

Gids decode(Node layer, Node data, std::size_t count) {
  const std::string_view encoding = layer["encoding"].text();
  Gids gids;
  if (!data.is_text()) {
    for (const Node item : data.items()) gids.push_back(item.gid());
  } else if (encoding == "csv") {
    for (const std::string_view item : split(data.text(), ',')) {
      const nlohmann::json text = item;
      gids.push_back(Node(text, "data").gid());
    }
  } else if (encoding == "base64") {
    const std::string_view compression = layer["compression"].text();
    gids =
        from_little_endian(unpack(from_base64(data.text()), compression, count * bytes_per_tile));
  } else {
    throw MapError("the encoding " + quote(encoding) + " is not csv or base64");
  }
  return gids;
}

}  // namespace

Gids decode_tiles(Node layer, Node data, std::size_t count) {
  Gids gids = decode(layer, data, count);
  if (gids.size() != count) {
    throw MapError("the data holds " + std::to_string(gids.size()) +
                   " tiles, but its width and height call for " + std::to_string(count));
  }
  return gids;
}

}  // namespace gridstep::tiled
