#include "server/host/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/support/prefetch.hpp"
#include "proto/wire/frame_text.hpp"
#include "server/host/announcements.hpp"
#include "server/host/backend_inputs.hpp"
#include "server/host/correspondence_clock.hpp"
#include "server/host/lockstep_clock.hpp"
#include "server/host/realtime_clock.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

std::unique_ptr<Clock> clock_for(SessionState& state, RunClock& run_clock,
                                 const SessionParts& parts) {
  if (state.terms().clock == proto::Clock::lockstep)
    return std::make_unique<LockstepClock>(state, run_clock);
  if (state.terms().is_over_days()) return std::make_unique<CorrespondenceClock>(state, parts);
  return std::make_unique<RealtimeClock>(state, run_clock, parts);
}

std::size_t memory_with(const Header& header, const Simulation& simulation,
                        const RecentFrames* recent) {
  return sizeof(Session) + header.seed.size() + simulation.memory() +
         (recent ? recent->memory() : 0);
}

}  // namespace

Session::Session(SessionParts parts, HostContext& context, WriteId written)
    : state_(parts, context, audience_),
      clock_(clock_for(state_, context.run_clock, parts)),
      end_policy_(state_, parts),
      playing_(state_.seats().size()),
      queued_(static_cast<std::size_t>(playing_)) {
  state_.log().depend_on(written);
  if (!parts.is_rebuilt || state_.ended() || state_.terms().is_over_days()) return;
  state_.checkpoint();
  for (Seat number = 0; number < state_.seats().size(); ++number) {
    if (state_.seats()[number].taken) record_disconnect(number);
  }
}

// A change that is refused leaves the session at the present, with all that this has set off.
template <class Change>
void Session::at_present(TimeSlice& slice, Change change) {
  run_clock(slice);
  try {
    change();
  } catch (const Refusal&) {
    run(slice);
    throw;
  }
  run(slice);
}

void Session::run(TimeSlice& slice) {
  run_clock(slice);
  end_policy_.note_attendance();
}

void Session::run_clock(TimeSlice& slice) {
  do {
    clock_->run(slice);
  } while (end_policy_.end_if_due() || (!state_.ended() && take_early_commands()));

  if (state_.ended()) {
    state_.log_end();
    if (!audience_.empty()) audience_.dismiss(ended_messages(state_), state_.written());
    take_early_commands();  // Their refusals follow `ended`.
  } else if (state_.seats().size() > 1) {
    int playing = 0;
    for (Seat number = 0; number < state_.seats().size(); ++number)
      playing += state_.simulation().world().playing(number) ? 1 : 0;
    if (std::exchange(playing_, playing) != playing) announce_presence(nullptr);
  }
}

// Gives whether any was taken.
bool Session::take_early_commands() {
  const std::size_t before = early_.size();
  if (before == 0) return false;
  for (Early& early : std::exchange(early_, {})) {
    try {
      early.client ? answer(std::move(early.command), *early.client, early.hold)
                   : impose(std::move(early.command));
    } catch (const Refusal& refusal) {
      early.client->refuse(refusal);
    }
  }
  return early_.size() < before;
}

std::optional<CatchUp> Session::join(const Applicant& applicant, bool is_own_accord,
                                     const std::shared_ptr<Participant>& client, TimeSlice& slice) {
  std::optional<CatchUp> missed;
  at_present(slice, [&] { missed = let_in(applicant, is_own_accord, client); });
  return missed;
}

std::optional<CatchUp> Session::let_in(const Applicant& applicant, bool is_own_accord,
                                       const std::shared_ptr<Participant>& client) {
  const Simulation& simulation = state_.simulation();
  // Its boards show half a tick. It leaves memory now, and comes back from its log.
  if (simulation.aborted())
    throw Refusal(ErrorCode::server_full, "the session has just ended; join again");
  const Tick now = state_.now();
  const std::optional<Seat> number =
      admit(applicant, state_.terms(), state_.seats(), now, state_.context().time.unix_millis());
  const Membership membership{state_.id(), state_.header().game,
                              state_.terms().clock != proto::Clock::lockstep};
  if (!client->enter(std::make_shared<const Membership>(membership))) return std::nullopt;
  state_.release();
  // A free seat of a session that has ended is nobody's, and has missed nothing.
  const bool is_recapped = applicant.wants_recap && !applicant.after && number &&
                           (!state_.ended() || state_.seats()[*number].taken);

  std::optional<proto::Joined::Player> player;
  if (number) player = take_seat(*number, applicant);
  if (number && is_own_accord) end_policy_.note_sign_of_life(*number);
  audience_.add({client, number});
  if (number) announce_presence(client.get());

  proto::Joined joined = joined_to(state_);
  joined.player = std::move(player);
  joined.deadline = clock_->turn_deadline();
  if (state_.terms().ahead) joined.ahead_of = now - clock_->lead();
  if (!state_.ended()) joined.deadline_at = clock_->deadline_at();
  Tick after = applicant.after.value_or(now);
  if (is_recapped) after = simulation.turn_history(*number).others_moved_at - 1;
  if (after >= now || after < now - max_reach) {
    state_.send(*client, proto::joined_text(joined, simulation.snapshot_for(number)));
  } else if (!send_recent(joined, after, *client)) {
    client->reserve();
    return CatchUp{std::move(joined), after, now, checkpoint()};
  }
  return std::nullopt;
}

proto::Joined::Player Session::take_seat(Seat number, const Applicant& applicant) {
  proto::Joined::Player player{.seat = number,
                               .board = state_.simulation().world().board_of(number),
                               .token = applicant.token,
                               .last_seq = state_.seats()[number].last_seq};
  state_.record(entries_to_take(state_.seats(), number, applicant));
  state_.show_as(applicant.shown_as.first, applicant.shown_as.second);
  if (const std::shared_ptr<Participant> older = audience_.on_seat(number)) {
    older->close(CloseCode::replaced, "the seat was taken back by a newer connection");
    older->exit();
    audience_.remove(*older);
    record_disconnect(number);
  }
  if (state_.terms().clock == proto::Clock::lockstep)
    player.allowed = clock_->window(number).first - 1;
  return player;
}

// False if they aren't at hand, or are too many to send at once.
bool Session::send_recent(const proto::Joined& joined, Tick after, Participant& client) {
  const RecentFrames* const recent = state_.recent_frames();
  const auto missed = recent ? recent->since(after, joined.viewer()) : std::nullopt;
  if (!missed) return false;
  std::vector<std::string> texts{proto::joined_text(joined, missed->snapshot)};
  std::size_t bytes = 0;
  for (const Frame* frame : missed->frames)
    bytes += texts.emplace_back(proto::frame_text(*frame)).size();
  if (bytes > state_.context().limits.unsent_bytes / 2) return false;
  for (std::string& text : texts) state_.send(client, std::move(text));
  return true;
}

void Session::handle(proto::SessionRequest request, Participant& client, const Hold& hold,
                     TimeSlice& slice) {
  at_present(slice, [&] { answer(std::move(request), client, hold); });
}

void Session::answer(proto::SessionRequest request, Participant& client, const Hold& hold) {
  const Audience::Member* member = audience_.find(client);
  if (!member || state_.ended()) throw has_ended(request);
  const std::optional<Seat> seat = member->seat;
  if (std::holds_alternative<proto::Leave>(request)) {
    let_go(client);
    state_.send(client, proto::left_text());
    return;
  }
  if (seat) end_policy_.note_sign_of_life(*seat);
  if (std::holds_alternative<proto::AskSnapshot>(request)) {
    state_.release();
    state_.send(client, proto::snapshot_reply_text(state_.simulation().snapshot_for(seat)));
  } else if (std::holds_alternative<proto::Ping>(request)) {
    state_.send(client, proto::pong_text(state_.now() - clock_->lead()));
  } else if (!seat) {
    throw Refusal(ErrorCode::not_allowed, "a spectator can only watch", seq_of(request));
  } else if (auto* command = std::get_if<Command>(&request)) {
    command->seat = *seat;
    take_command(std::move(*command), client, hold);
  } else {
    clock_->step(*seat, std::get<proto::Step>(request), hold);
  }
}

Refusal Session::has_ended(const proto::SessionRequest& request) {
  return {ErrorCode::not_allowed, "the session has ended", seq_of(request)};
}

void Session::drop(Participant& client, TimeSlice& slice) {
  at_present(slice, [&] { let_go(client); });
}

void Session::let_go(Participant& client) {
  const Audience::Member* member = audience_.find(client);
  if (!member) return;
  const std::optional<Seat> number = member->seat;
  client.exit();
  audience_.remove(client);
  if (!number) return;
  record_disconnect(*number);
  announce_presence(&client);
}

AdminAnswer Session::obey(const AdminCommand& command, TimeSlice& slice) {
  using Kind = AdminCommand::Kind;
  at_present(slice, [&] {
    if (command.kind == Kind::act) {
      take_backend_input(command, state_, *clock_);
    } else if (command.kind == Kind::resign) {
      state_.seats().require(command.seat);
      impose({.kind = CommandKind::resign, .seat = command.seat});
      state_.urge(command.seat, 0);
    } else if (command.kind == Kind::time_out) {
      clock_->time_out();
    } else {
      for (const Seat seat : end_policy_.obey(command))
        impose({.kind = CommandKind::resign, .seat = seat});
    }
  });
  if (command.kind != Kind::act && command.kind != Kind::resign) return {};

  const std::optional<BackendOutcome> outcome =
      command.kind == Kind::act ? outcome_of(command, state_) : std::nullopt;
  const bool is_done = command.kind == Kind::act
                           ? outcome.has_value()
                           : state_.ended() || state_.terms().clock == proto::Clock::lockstep ||
                                 !state_.simulation().world().playing(command.seat);
  if (!is_done || state_.withheld_ticks() > 0) return {.is_pending = true};
  state_.checkpoint();
  return {.outcome = outcome};
}

void Session::abort(TimeSlice& slice) {
  state_.stop(CommandKind::abort);
  run(slice);
}

std::optional<BotQuestion> Session::ask_bots() {
  if (!state_.bots() || state_.bots()->awaits_answer() || !state_.waits_for_bot()) return {};
  return state_.ask_bots();
}

void Session::take_answers(std::vector<BotAnswer> answers, TimeSlice& slice) {
  at_present(slice, [&] {
    for (Command& command : state_.take_answers(std::move(answers))) impose(std::move(command));
    state_.look_at_bots();
  });
}

void Session::take_command(Command command, Participant& client, const Hold& hold) {
  const SeatRecord& seat = state_.seats()[command.seat];
  const bool is_input = command.kind == CommandKind::input;
  const bool resigns = command.kind == CommandKind::resign;
  if (is_input && command.seq <= seat.last_seq) return;
  const std::optional<Seq> seq = is_input ? std::optional(command.seq) : std::nullopt;
  if (seat.resigned) throw Refusal(ErrorCode::not_allowed, "this seat has resigned", seq);
  if (const std::size_t most = state_.context().limits.seat_commands;
      !resigns && seat.commands >= most) {
    throw Refusal(
        ErrorCode::rate_limited,
        fmt::format(
            "this seat has reached the limit of {} commands in a session; it can only resign",
            most),
        seq);
  }
  std::vector<Tick>& queued = queued_.at(static_cast<std::size_t>(command.seat));
  queued.erase(queued.begin(), std::ranges::upper_bound(queued, state_.now()));
  if (!resigns) state_.check_queue(queued.size(), seq);

  // Over days, a repeat would play a whole game at once.
  command.repeat = command.repeat && !state_.terms().is_over_days();
  const Clock::Window window = clock_->window(command.seat);
  const Tick tick = command.tick = state_.tick_for(command, window.first);
  if (tick > window.last) {
    early_.push_back({std::move(command), &client, hold});
    return;
  }
  // Without `ahead`, the inputs that wait for the wall clock would have been held by now.
  command.withdraws = command.kind == CommandKind::cancel && clock_->lead() > 0 &&
                      seat.last_tick == tick && seat.inputs_in_last_tick > 0;
  queued.insert(queued.end(), state_.record(std::move(command)), tick);
  if (resigns) resign_free_seats(tick);
}

// With nobody left to play against, the session doesn't wait for them. They go in the same tick, so
// that none of them is left to win.
void Session::resign_free_seats(Tick tick) {
  const auto is_out = [](const SeatRecord& any) { return any.resigned || !any.taken; };
  if (!std::ranges::all_of(state_.seats(), is_out)) return;
  for (Seat other = 0; other < state_.seats().size(); ++other) {
    if (state_.seats()[other].is_free()) state_.resign(other, tick);
  }
}

void Session::impose(Command command) {
  const SeatRecord& seat = state_.seats()[command.seat];
  if (state_.ended() || seat.resigned || (command.kind == CommandKind::disconnect && seat.away))
    return;
  const Clock::Window window = clock_->window(command.seat);
  command.tick = state_.tick_for(command, window.first);
  if (command.kind == CommandKind::input) command.seq = seat.last_seq + 1;
  if (const Tick tick = command.tick; tick <= window.last) {
    const bool gives_up = command.kind == CommandKind::resign && seat.taken;
    state_.record(std::move(command));
    if (gives_up) resign_free_seats(tick);
    return;
  }
  // A bot that is asked again meanwhile would play twice.
  std::erase_if(early_, [&](const Early& early) {
    return !early.client && early.command.seat == command.seat &&
           early.command.kind == command.kind;
  });
  early_.push_back({std::move(command)});
}

void Session::record_disconnect(Seat number) {
  clock_->seat_left(number);
  if (!state_.terms().is_over_days()) impose({.kind = CommandKind::disconnect, .seat = number});
}

void Session::announce_presence(const Participant* except) {
  audience_.broadcast(share(proto::presence_text(presence_in(state_))), state_.written(), except);
}

void Session::prefetch() const {
  gridstep::prefetch(clock_.get(), sizeof(RealtimeClock));
  state_.simulation().prefetch();
  audience_.prefetch();
}

WriteId Session::checkpoint() {
  state_.checkpoint();
  return state_.written();
}

Touch Session::touch() const {
  if (state_.terms().is_over_days() && !state_.ended()) return {state_.id(), Touch::until_its_end};
  const auto& attempt = state_.terms().attempt;
  return {state_.id(), std::max(state_.context().time.unix_seconds(),
                                attempt ? attempt->contest.closes_at / 1000 : 0)};
}

std::size_t Session::memory() const {
  return memory_with(state_.header(), state_.simulation(), state_.recent_frames());
}

std::size_t Session::memory_of(const SessionParts& parts) {
  return memory_with(parts.header, parts.simulation, parts.recent.get());
}

}  // namespace gridstep::server
