#include "server/net/websocket_frames.hpp"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <algorithm>

namespace gridstep::websocket {
namespace {

constexpr unsigned top_bit = 0x80;
// In place of a length, these two say how many bytes hold it.
constexpr unsigned length_in_2_bytes = 126;
constexpr unsigned length_in_8_bytes = 127;

std::size_t extra_length_bytes(std::uint64_t short_length) {
  if (short_length == length_in_8_bytes) return 8;
  return short_length == length_in_2_bytes ? 2 : 0;
}

std::uint64_t short_length_of(std::size_t length) {
  if (length > 0xFFFF) return length_in_8_bytes;
  return std::min<std::uint64_t>(length, length_in_2_bytes);
}

}  // namespace

std::optional<FrameHeader> read_header(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const auto byte = [&](std::size_t index) -> unsigned {
    return static_cast<unsigned char>(bytes[index]);
  };
  const bool masked = (byte(1) & top_bit) != 0;
  FrameHeader header{.final = (byte(0) & top_bit) != 0,
                     .opcode = static_cast<Opcode>(byte(0) & 0x0FU),
                     .uses_extension = (byte(0) & 0x70U) != 0,
                     .payload_bytes = byte(1) & ~top_bit};
  const std::size_t length_end = 2 + extra_length_bytes(header.payload_bytes);
  header.header_bytes = length_end + (masked ? sizeof(Mask) : 0);
  if (bytes.size() < header.header_bytes) return std::nullopt;

  if (length_end > 2) header.payload_bytes = 0;
  for (std::size_t i = 2; i < length_end; ++i) {
    header.payload_bytes = header.payload_bytes << 8U | byte(i);
  }
  if (masked) bytes.copy(header.mask.emplace().data(), sizeof(Mask), length_end);
  return header;
}

void append_header(std::string& out, Opcode opcode, std::size_t payload_bytes) {
  const std::uint64_t short_length = short_length_of(payload_bytes);
  out += static_cast<char>(top_bit | static_cast<unsigned>(opcode));
  out += static_cast<char>(short_length);
  for (std::size_t left = extra_length_bytes(short_length); left > 0; --left) {
    out += static_cast<char>(std::uint64_t{payload_bytes} >> (8 * (left - 1)));
  }
}

void append_frame(std::string& out, Opcode opcode, std::string_view payload) {
  append_header(out, opcode, payload.size());
  out += payload;
}

void apply_mask(std::span<char> part, Mask mask, std::uint64_t offset) {
  for (char& letter : part) letter = static_cast<char>(letter ^ mask[offset++ % mask.size()]);
}

std::string acceptance(std::string_view key) {
  const std::string salted = std::string(key) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
  SHA1(reinterpret_cast<const unsigned char*>(salted.data()), salted.size(), digest.data());
  std::array<unsigned char, 32> base64{};
  const int length = EVP_EncodeBlock(base64.data(), digest.data(), SHA_DIGEST_LENGTH);
  return "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
         "Sec-WebSocket-Accept: " +
         std::string(base64.begin(), base64.begin() + length) + "\r\n\r\n";
}

}  // namespace gridstep::websocket
