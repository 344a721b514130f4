#include "server/host/session_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "proto/wire/frame_text.hpp"

namespace gridstep::server {

SessionState::SessionState(SessionParts& parts, const HostContext& context,
                           const Audience& audience)
    : context_(context),
      audience_(audience),
      simulation_(std::move(parts.simulation)),
      log_(context.log, std::move(parts.id),
           parts.is_rebuilt ? std::nullopt : std::optional(simulation_.tick())),
      seats_(std::move(parts.seats)),
      recent_(std::move(parts.recent)),
      frames_(parts.frames),
      end_is_logged_(parts.end_is_logged),
      terms_(std::move(parts.terms)),
      header_(std::move(parts.header)) {
  if (const std::vector<Seat> bots = seats_.bots(); !bots.empty()) {
    bots_ = std::make_unique<BotSeats>(header_.game->about.pace, bots, parts.commands,
                                       context.entropy.secret(), terms_.is_over_days());
    look_at_bots();
  }
}

// An input may cost a pass over the boards, and a tick can't be interrupted. So the larger they
// are, the fewer inputs a tick takes. Each seat has a share of its own, so that neither another
// seat nor the order in which the two are heard can move its inputs.
Tick SessionState::tick_for(const Command& command, Tick earliest) const {
  const SeatRecord& sender = seats_[command.seat];
  if (earliest > sender.last_tick) return earliest;
  // A script's `judge` shares the tick's budget, which a seat that is losing could otherwise use
  // up.
  const std::size_t least_cost = header_.game->script ? 4096 : 0;
  const std::size_t cost =
      std::max(least_cost, simulation_.cells() * static_cast<std::size_t>(seats_.size()));
  const bool has_room = command.kind != CommandKind::input || sender.inputs_in_last_tick == 0 ||
                        (sender.inputs_in_last_tick + 1) * cost <= context_.limits.cells_per_tick;
  return sender.last_tick + (has_room ? 0 : 1);
}

std::size_t SessionState::record(Command command) {
  Entry entry = command_entry(*header_.game, command);
  const std::size_t bytes = entry.text.size();
  seats_.note(command, bytes);
  // A lockstep seat may allow ticks beyond the session's last. Nothing sent for them can run.
  if (command.tick <= header_.limits.ticks) {
    log_.append(std::move(entry));
    if (bots_) bots_->note(command);
    simulation_.submit(std::move(command));
  }
  return command_weight(bytes);
}

void SessionState::resign(Seat seat, Tick earliest) {
  Command command{.kind = CommandKind::resign, .seat = seat};
  command.tick = tick_for(command, earliest);
  record(std::move(command));
}

void SessionState::stop(CommandKind kind) {
  if (ended()) return;
  release();
  record(Command{.kind = kind, .tick = now() + 1});
  std::vector<Addressed> frames;
  advance(now() + 1, frames);
  log_.check(simulation_);
  publish(frames);
}

void SessionState::check_queue(std::size_t queued, std::optional<Seq> seq) const {
  const std::size_t most = context_.limits.queued_commands;
  if (queued < most) return;
  throw proto::Refusal(proto::ErrorCode::rate_limited,
                       fmt::format("this seat has reached the limit of {} queued commands", most),
                       seq);
}

// After the end, only a seat's own player is worth logging, for the sake of their new token.
void SessionState::record(std::vector<Entry> entries) {
  if (entries.empty()) return;
  const SeatRecord& seat = seats_[entries.front().seat];
  const bool is_logged = !end_is_logged_ || seat.taken || seat.reserved;
  for (const Entry& entry : entries) seats_.note(entry);
  if (is_logged) log_.append_together(std::move(entries));
}

void SessionState::forget(const std::string& player) {
  if (std::ranges::count(seats_, player, &SeatRecord::player) > 0) terms_.tags.reset();
  seats_.forget(player);
}

void SessionState::urge(Seat seat, Seq seq) {
  const std::pair urged(seat, seq);
  std::erase_if(urged_, [&](const auto& other) { return other == urged || !is_pending(other); });
  urged_.push_back(urged);
}

bool SessionState::is_urged() const {
  return std::ranges::any_of(urged_, [this](const auto& urged) { return is_pending(urged); });
}

bool SessionState::is_pending(const std::pair<Seat, Seq>& urged) const {
  const auto [seat, seq] = urged;
  return seq == 0 ? simulation_.world().playing(seat) : !simulation_.backend_outcome(seat, seq);
}

bool SessionState::waits_for_bot() const {
  return next_question() <= now() && !ended() &&
         (terms_.is_over_days() || (seats_.full() && audience_.any_seat()));
}

std::vector<Command> SessionState::take_answers(std::vector<BotAnswer> answers) {
  return bots_->take(std::move(answers));
}

void SessionState::look_at_bots() {
  if (bots_) bots_->look(simulation_, seats_);
}

const Frame* SessionState::advance(Tick limit, std::vector<Addressed>& messages) {
  thread_local Frame buffer;
  if (ended()) return nullptr;
  const Frame* frame = simulation_.advance(limit, buffer);
  if (simulation_.aborted())
    log_.append(command_entry(*header_.game, {.kind = CommandKind::abort, .tick = now()}));
  look_at_bots();
  if (frame) {
    write(*frame, messages);
    remember(*frame);
  }
  return frame;
}

void SessionState::write(const Frame& frame, std::vector<Addressed>& messages) const {
  context_.observer.made_frame(frame);
  if (!simulation_.keeps_secrets()) {
    messages.push_back({share(proto::frame_text(frame))});
    return;
  }
  for (const Viewer viewer : viewers_of(header_.seats)) {
    const Frame* seen = simulation_.frame_for(viewer, frame);
    if (seen && audience_.has(viewer))
      messages.push_back({share(proto::frame_text(*seen)), std::make_optional(viewer)});
  }
}

// Recent frames take several times the memory of a small session. So they are kept only once a
// replay would take some milliseconds, and not for the programs that play on the lockstep clock.
void SessionState::remember(const Frame& frame) {
  const std::size_t quickly_replayed = header_.game->script ? 512 : 8192;
  if (++frames_ < quickly_replayed || terms_.clock == proto::Clock::lockstep) {
    recent_.reset();
  } else if (recent_) {
    const bool is_awaited = std::ranges::any_of(
        seats_, [](const SeatRecord& seat) { return seat.away && !seat.resigned; });
    recent_->note(simulation_, frame, is_awaited);
  } else {
    recent_ = std::make_unique<RecentFrames>(simulation_);
  }
}

void SessionState::publish(const std::vector<Addressed>& messages) const {
  audience_.deliver(messages, written());
}

void SessionState::withhold(std::vector<Addressed> messages, Tick ticks) {
  constexpr std::size_t most_bytes = std::size_t{256} << 10U;
  if (messages.empty() && ticks == 0) return;
  if (!withheld_) withheld_ = std::make_unique<Withheld>();
  withheld_->ticks += ticks;
  for (Addressed& addressed : messages) {
    withheld_->bytes += addressed.message->size();
    withheld_->messages.push_back(std::move(addressed));
  }
  if (withheld_->bytes > most_bytes) release();
}

void SessionState::release() {
  const std::unique_ptr<Withheld> withheld = std::move(withheld_);
  if (!withheld) return;
  checkpoint();
  publish(withheld->messages);
}

void SessionState::send(Participant& client, std::string text) const {
  client.send(share(std::move(text)), written());
}

void SessionState::log_end() {
  if (std::exchange(end_is_logged_, true)) return;
  const Result& result = *simulation_.result();
  std::vector<Entry> entries;
  if (const auto cost = terms_.attempt ? terms_.attempt->contest.cost_of(result) : std::nullopt) {
    entries.push_back({.kind = Entry::Kind::score, .number = *cost});
  }
  entries.push_back(end_entry(simulation_));
  log_.append_together(std::move(entries), context_.time.unix_millis());
  context_.observer.ended(id(), simulation_);
}

void SessionState::checkpoint() {
  if (!end_is_logged_) log_.check(simulation_);
}

}  // namespace gridstep::server
