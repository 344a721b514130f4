#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/net/websocket_frames.hpp"

namespace gridstep::websocket {

/// What a client has sent.
struct Incoming {
  enum class Kind { text, binary, too_long, ping, pong, close, violation };

  Kind kind = Kind::text;
  /// For `close` and `violation`, the payload of the close frame that answers it.
  std::string payload;
};

/// The payload of a close frame. A reason that doesn't fit is cut.
std::string close_payload(int code, std::string_view reason);

/// Puts a client's messages together from bytes that come in any pieces. It keeps no more than
/// `message_limit` of them: a longer message is skipped, so that the client can be told of it.
class Reader {
 public:
  explicit Reader(std::size_t message_limit) : limit_(message_limit) {}

  /// Takes bytes from the front until it has something whole. If it hasn't, what it leaves is the
  /// start of a header, to be given again with more. Nothing follows a `close` or a `violation`.
  std::optional<Incoming> next(std::string_view& bytes);

 private:
  std::optional<Incoming> begin_frame(const FrameHeader& header);
  std::optional<Incoming> end_frame(const FrameHeader& header);

  std::size_t limit_;
  std::optional<FrameHeader> frame_;
  std::uint64_t taken_ = 0;
  /// A control frame may come between the frames of a message.
  std::string control_;
  std::optional<Incoming> message_;
};

}  // namespace gridstep::websocket
