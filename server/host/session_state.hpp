#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/host/audience.hpp"
#include "server/host/bot_seats.hpp"
#include "server/host/host_context.hpp"
#include "server/host/session_log.hpp"
#include "server/host/session_parts.hpp"

namespace gridstep::server {

/// A session's game, and all that follows from its log. Each change to them is a function here,
/// which logs it first. What a clock or the end policy logs for itself goes through `log`.
class SessionState {
 public:
  SessionState(SessionParts& parts, const HostContext& context, const Audience& audience);

  const std::string& id() const { return log_.session(); }
  const HostContext& context() const { return context_; }
  const Header& header() const { return header_; }
  const Terms& terms() const { return terms_; }
  const Simulation& simulation() const { return simulation_; }
  const Seats& seats() const { return seats_; }
  const Audience& audience() const { return audience_; }
  /// Each is null in most sessions.
  const BotSeats* bots() const { return bots_.get(); }
  const RecentFrames* recent_frames() const { return recent_.get(); }
  SessionLog& log() { return log_; }
  WriteId written() const { return log_.written(); }

  Tick now() const { return simulation_.tick(); }
  bool ended() const { return simulation_.result().has_value(); }

  // Commands.

  /// The first tick from `earliest` on that follows the seat's other commands and has room for
  /// this.
  Tick tick_for(const Command& command, Tick earliest) const;
  /// Logs a command, and submits it. Gives its weight.
  std::size_t record(Command command);
  /// For a seat that won't do so itself, in the first tick from `earliest` on that it can.
  void resign(Seat seat, Tick earliest);
  /// Ends the game in the next tick, at once and whatever the clock says.
  void stop(CommandKind kind);
  /// Throws a `Refusal` if a seat that has so many commands or steps waiting may add no other.
  void check_queue(std::size_t queued, std::optional<Seq> seq = {}) const;

  // Seats.

  /// Entries about one seat, which go into one commit.
  void record(std::vector<Entry> entries);
  /// The store erases the name and the tags from the log.
  void forget(const std::string& player);
  void show_as(const std::string& player, const std::string& name) { seats_.show_as(player, name); }

  /// The backend waits for that input of its own, or with 0 for the seat to resign. Meanwhile the
  /// clock runs, whoever is connected.
  void urge(Seat seat, Seq seq);
  bool is_urged() const;

  // Bots.

  /// The tick after which one is asked, or `never`.
  Tick next_question() const { return bots_ ? bots_->next_question() : never; }
  /// One is due, or has been asked. Except over days, a person must be there to play with it.
  bool waits_for_bot() const;
  BotQuestion ask_bots() { return bots_->ask(simulation_); }
  std::vector<Command> take_answers(std::vector<BotAnswer> answers);
  void look_at_bots();

  // Frames. All that is sent waits for what has been logged before it.

  /// As `Simulation::advance`. It writes the frame into `messages`, once for each view that
  /// somebody has. The frame is valid until any session of this thread advances.
  const Frame* advance(Tick limit, std::vector<Addressed>& messages);
  void publish(const std::vector<Addressed>& messages) const;
  /// Keeps the messages of so many ticks until `release`, unless they grow too long.
  void withhold(std::vector<Addressed> messages, Tick ticks);
  /// Logs the present tick and publishes them. Call it before showing anybody the state.
  void release();
  Tick withheld_ticks() const { return withheld_ ? withheld_->ticks : 0; }
  void send(Participant& client, std::string text) const;

  /// Logs the result, once. Call it after the last frames have been published.
  void log_end();
  /// Logs the present tick, unless the end has been.
  void checkpoint();

 private:
  struct Withheld {
    std::vector<Addressed> messages;
    std::size_t bytes = 0;
    Tick ticks = 0;
  };

  bool is_pending(const std::pair<Seat, Seq>& urged) const;
  void write(const Frame& frame, std::vector<Addressed>& messages) const;
  void remember(const Frame& frame);

  const HostContext& context_;
  const Audience& audience_;
  Simulation simulation_;
  SessionLog log_;
  Seats seats_;
  std::unique_ptr<BotSeats> bots_;
  std::unique_ptr<RecentFrames> recent_;
  std::unique_ptr<Withheld> withheld_;
  std::vector<std::pair<Seat, Seq>> urged_;
  std::size_t frames_;
  bool end_is_logged_;
  Terms terms_;
  Header header_;
};

}  // namespace gridstep::server
