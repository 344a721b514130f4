#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gridstep/simulation.hpp"
#include "server/tools/load/measurements.hpp"

namespace gridstep::load {

/// Plays one session with the game's own bot. It follows the server in a simulation of its own, so
/// it reads next to nothing of a frame, and still notices any frame that is wrong.
class Player {
 public:
  Player(Header header, bool turns_come_ahead, Tally& tally);

  std::string create_message() const;
  void joined(Clock::time_point now) { latest_start_ = now; }
  /// Throws if the frame is not the one that its own simulation makes.
  void take_frame(std::string_view text, Clock::time_point now);
  /// The board is at rest, and no input is on its way.
  bool may_move() const;
  /// When the frames so far will have been drawn.
  Clock::time_point free_from() const;
  /// An `input` message, or none if the bot would let time pass.
  std::optional<std::string> move(Clock::time_point now);
  /// The server has answered the input with an error.
  void forget_input() { unanswered_.reset(); }

  /// When the input that has no frame yet was sent.
  std::optional<Clock::time_point> waiting_since() const;
  /// Adds the lateness of its frames to the tally, which takes knowing the promptest of them.
  void finish();

 private:
  struct Sent {
    Command command;
    Clock::time_point when;
  };

  Header header_;
  bool turns_come_ahead_;
  Tally& tally_;
  Simulation simulation_;
  Seq last_seq_ = 0;
  std::optional<Sent> unanswered_;
  /// The simulation has made the next frame before it came.
  bool ahead_ = false;
  /// For each frame, when tick 0 was if that frame came on time.
  std::vector<Clock::time_point> implied_starts_;
  Clock::time_point latest_start_;
  Clock::time_point earliest_start_ = Clock::time_point::max();
};

/// Every frame starts so, and its tick follows.
inline constexpr std::string_view frame_start = R"({"type":"frame","tick":)";

}  // namespace gridstep::load
