#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// The bytes of RFC 6455, as a server reads and writes them.
namespace gridstep::websocket {

enum class Opcode : std::uint8_t {
  continuation = 0,
  text = 1,
  binary = 2,
  close = 8,
  ping = 9,
  pong = 10
};

/// What a client's frames are scrambled with.
using Mask = std::array<char, 4>;

struct FrameHeader {
  bool final = true;
  /// As sent, so it may be none of the enumerators.
  Opcode opcode = Opcode::text;
  bool uses_extension = false;
  std::optional<Mask> mask;
  std::uint64_t payload_bytes = 0;
  std::size_t header_bytes = 0;
};

/// None until `bytes` holds a whole header.
std::optional<FrameHeader> read_header(std::string_view bytes);

/// For a frame whose payload is to follow.
void append_header(std::string& out, Opcode opcode, std::size_t payload_bytes);
void append_frame(std::string& out, Opcode opcode, std::string_view payload);

/// Restores a part of a payload that starts `offset` bytes into it.
void apply_mask(std::span<char> part, Mask mask, std::uint64_t offset = 0);

/// The HTTP response that accepts a handshake with this `Sec-WebSocket-Key`.
std::string acceptance(std::string_view key);

}  // namespace gridstep::websocket
