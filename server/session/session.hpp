#pragma once

#include <optional>
#include <vector>

#include "proto/wire/replies.hpp"
#include "proto/wire/requests.hpp"
#include "server/replay/rebuild.hpp"
#include "server/services/services.hpp"
#include "server/session/audience.hpp"
#include "server/session/session_log.hpp"

namespace gridstep::server {

/// A client has joined with `after`. Its place in line is reserved for `joined` and the frames that
/// it missed, which must be made from the log once `ticket` is committed.
struct CatchUp {
  proto::Joined joined;
  Tick after = 0;
  Tick up_to = 0;
  Ticket ticket = 0;
};

/// A live session: its seats, its audience and its log. It lives on one thread and takes no locks.
/// A derived class supplies the clock. A `Refusal` from any function has changed nothing.
class Session {
 public:
  /// A wake time that means: as soon as others have had their turn.
  static constexpr Tick at_once = -1;

  virtual ~Session() = default;

  /// One of these two starts it: for a new session, and for one that was rebuilt from its log.
  void open();
  void resume();

  std::optional<CatchUp> join(const proto::Join& request, const Grant& grant,
                              const std::shared_ptr<Client>& client);
  void handle(proto::SessionRequest request, const CallPtr& call);
  void drop(Client& client);
  /// The answer to a request that crossed with `ended`.
  static proto::Refusal has_ended(const proto::SessionRequest& request);

  /// Runs what the clock allows now.
  virtual void run() = 0;
  /// The tick of the run clock at which to call `run`, or `at_once`, or `never`.
  virtual Tick next_wake() const = 0;
  /// A hint that it is about to run. See `Simulation::prefetch`.
  void prefetch() const {
    simulation_.prefetch();
    audience_.prefetch();
  }
  /// Logs the present tick. Once the ticket is committed, the log holds all that clients have seen.
  Ticket checkpoint();

  const std::string& id() const { return id_; }
  bool deserted() const { return audience_.empty(); }
  bool ended() const { return simulation_.result().has_value(); }

 protected:
  Session(SessionParts parts, const Services& services);

  virtual proto::Clock clock() const = 0;
  /// The tick to which the seat's next command belongs.
  virtual Tick command_tick(Seat seat) const = 0;
  virtual void step(Seat seat, proto::Step request, const CallPtr& call) = 0;
  /// Logs what is needed before the present tick is revealed.
  virtual void secure() = 0;
  /// Brings the session up to the present before a client's message is looked at.
  virtual void catch_up() {}
  virtual void took_command(const CallPtr& /*call*/) {}
  virtual void seat_left(Seat /*seat*/) {}

  /// As `Simulation::advance`. The frame is valid until any session of this thread advances.
  const Frame* advance(Tick limit);
  /// Writes a frame for `publish`.
  Message message_of(const Frame& frame) const;
  /// Logs a command for the seat's next tick, and submits it.
  void record(Seat number, Command command);
  /// Sends frames, once they are secured.
  void publish(const std::vector<Message>& frames);
  /// Call after the last frames have been published.
  void finish_if_ended();
  void send(Client& client, std::string text);
  void check_queue(std::size_t queued, std::optional<Seq> seq = {}) const;

  Simulation& simulation() { return simulation_; }
  const Simulation& simulation() const { return simulation_; }
  SessionLog& log() { return log_; }
  const Limits& limits() const { return services_.limits; }
  const Audience& audience() const { return audience_; }
  const About& about() const { return header_.game->about; }
  /// 0 for none.
  Tick turn_timeout() const { return turn_timeout_; }
  int seat_count() const { return header_.seats; }
  SeatRecord& seat(Seat seat) { return seats_.at(static_cast<std::size_t>(seat)); }
  const SeatRecord& seat(Seat seat) const { return seats_.at(static_cast<std::size_t>(seat)); }
  /// No seat is free. One that nobody took counts as taken once it has been given up.
  bool full() const;

 private:
  std::optional<Seat> choose_seat(const proto::Join& request) const;
  proto::Joined::Player take_seat(Seat number, const std::optional<std::string>& token,
                                  const Grant& grant);
  void take_command(Seat number, Command command);
  void record_disconnect(Seat number);
  proto::Presence presence() const;
  void announce_presence(const Client& except);

  const Services& services_;
  std::string id_;
  bool secret_seed_;
  Tick turn_timeout_;
  Header header_;
  Simulation simulation_;
  std::vector<SeatRecord> seats_;
  /// For each seat, the ticks of the commands that it has sent lately.
  std::vector<std::vector<Tick>> queued_;
  bool end_is_logged_;
  SessionLog log_;
  Audience audience_;
};

}  // namespace gridstep::server
