#include "server/net/websocket_reader.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <utility>

namespace gridstep::websocket {
namespace {

using Kind = Incoming::Kind;

constexpr std::size_t max_control_bytes = 125;
constexpr int protocol_error = 1002;
constexpr int bad_payload = 1007;

bool is_control(Opcode opcode) {
  return opcode == Opcode::close || opcode == Opcode::ping || opcode == Opcode::pong;
}

bool is_utf8(std::string_view text) {
  namespace utf = boost::locale::utf;
  for (const auto* next = text.begin(); next != text.end();) {
    if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, text.end()))) return false;
  }
  return true;
}

bool may_be_sent(int code) {
  return (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) ||
         (code >= 3000 && code <= 4999);
}

Incoming violation(std::string_view cause, int code = protocol_error) {
  return {Kind::violation, close_payload(code, cause)};
}

Incoming read_close(std::string payload) {
  if (payload.empty()) return {Kind::close};
  const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(payload[index]); };
  if (payload.size() < 2 || !may_be_sent(256 * byte(0) + byte(1))) {
    return violation("an invalid close code");
  }
  if (!is_utf8(payload.substr(2))) return violation("a reason that is not UTF-8", bad_payload);
  return {Kind::close, std::move(payload)};
}

}  // namespace

std::string close_payload(int code, std::string_view reason) {
  std::string payload{static_cast<char>(code / 256), static_cast<char>(code % 256)};
  reason = reason.substr(0, max_control_bytes - payload.size());
  while (!is_utf8(reason)) reason.remove_suffix(1);
  return payload.append(reason);
}

std::optional<Incoming> Reader::next(std::string_view& bytes) {
  for (;;) {
    if (!frame_) {
      frame_ = read_header(bytes);
      if (!frame_) return std::nullopt;
      bytes.remove_prefix(frame_->header_bytes);
      if (std::optional<Incoming> refused = begin_frame(*frame_)) return refused;
    }

    const auto count = static_cast<std::size_t>(
        std::min<std::uint64_t>(bytes.size(), frame_->payload_bytes - taken_));
    const bool control = is_control(frame_->opcode);
    if (control || message_->kind != Kind::too_long) {
      std::string& payload = control ? control_ : message_->payload;
      apply_mask(std::span(payload.append(bytes, 0, count)).last(count), *frame_->mask, taken_);
    }
    bytes.remove_prefix(count);
    taken_ += count;
    if (taken_ < frame_->payload_bytes) return std::nullopt;

    taken_ = 0;
    if (auto whole = end_frame(*std::exchange(frame_, std::nullopt))) return whole;
  }
}

std::optional<Incoming> Reader::begin_frame(const FrameHeader& header) {
  if (header.uses_extension) return violation("a reserved bit is set");
  if (!header.mask) return violation("a client's frames must be masked");
  if (header.payload_bytes >> 63U != 0) return violation("the top bit of a length is set");
  if (is_control(header.opcode)) {
    if (header.final && header.payload_bytes <= max_control_bytes) return std::nullopt;
    return violation("a control frame must be whole, and 125 bytes at most");
  }
  if (header.opcode > Opcode::binary) return violation("an unknown opcode");
  if ((header.opcode == Opcode::continuation) != message_.has_value()) {
    return violation(message_ ? "a message began inside another" : "nothing is there to continue");
  }

  if (!message_) message_ = {header.opcode == Opcode::text ? Kind::text : Kind::binary};
  if (header.payload_bytes > limit_ - message_->payload.size())
    message_.emplace().kind = Kind::too_long;
  return std::nullopt;
}

std::optional<Incoming> Reader::end_frame(const FrameHeader& header) {
  if (header.opcode == Opcode::close) return read_close(std::exchange(control_, {}));
  if (is_control(header.opcode)) {
    return Incoming{header.opcode == Opcode::ping ? Kind::ping : Kind::pong,
                    std::exchange(control_, {})};
  }
  if (!header.final) return std::nullopt;
  if (message_->kind == Kind::text && !is_utf8(message_->payload)) {
    return violation("text that is not UTF-8", bad_payload);
  }
  return std::exchange(message_, std::nullopt);
}

}  // namespace gridstep::websocket
