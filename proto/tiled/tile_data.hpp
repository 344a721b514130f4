#pragma once

#include "proto/tiled/node.hpp"

namespace gridstep::tiled {

/// The `count` global tile ids in the `data` of a layer or of one of its chunks, with their flip
/// bits. Compressed data is never unpacked beyond that size.
std::vector<std::uint32_t> decode_tiles(Node layer, Node data, std::size_t count);

}  // namespace gridstep::tiled
