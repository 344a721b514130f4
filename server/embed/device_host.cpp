#include "server/embed/device_host.hpp"

#include <utility>

#include "server/host/prefix_run.hpp"
#include "server/replay/rebuild.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

// Whoever has the log has the seat.
constexpr const char* device_token = "device";

}  // namespace

class DeviceHost::Player final : public Participant {
 public:
  void send(Message message, WriteId /*write*/) override { (messages += *message) += '\n'; }
  void refuse(const Refusal& refusal) override { send(share(proto::error_text(refusal)), 0); }
  // It never asks for missed frames, has no rival for its seat, and is never slow to read.
  void reserve() override {}
  void close(CloseCode /*code*/, std::string /*reason*/) override {}
  bool congested() override { return false; }
  void prefetch() const override {}

  bool enter(std::shared_ptr<const Membership> membership) override {
    game = membership->game;
    return true;
  }
  void exit() override { game = nullptr; }

  std::string messages;
  /// Null outside the session.
  const GameType* game = nullptr;
};

DeviceHost::DeviceHost(const proto::Catalog& catalog, const Time& time, Entropy& entropy,
                       std::string_view log)
    : catalog_(catalog),
      log_(log),
      context_{time, entropy, log_, limits_, *this, *this, true},
      player_(std::make_shared<Player>()) {}

std::optional<Duration> DeviceHost::run() {
  // It shares its thread with whatever draws.
  const Instant last = context_.time.now() + std::chrono::milliseconds(8);
  for (Instant now = context_.time.now(); now < last; now = context_.time.now()) {
    TimeSlice slice(context_.time, now, true);
    if (has_message()) {
      const std::string text = std::move(inbox_.front());
      inbox_.pop_front();
      answer(text, slice);
      continue;
    }
    if (!session_) return std::nullopt;
    session_->run(slice);
    if (const std::optional<BotQuestion> question = session_->ask_bots()) {
      think(*question, slice);
    } else if (const Tick wake = session_->next_wake(); wake != Clock::at_once && !has_message()) {
      if (wake == never) return std::nullopt;
      return std::max(context_.run_clock.time_of(wake) - context_.time.now(), Duration());
    }
  }
  return Duration();
}

std::string DeviceHost::take_log() {
  return log_.take_line(std::exchange(has_new_frame_, false));
}

std::string DeviceHost::take_messages() {
  return std::exchange(player_->messages, {});
}

void DeviceHost::answer(std::string_view text, TimeSlice& slice) try {
  proto::Request request = proto::read_request(text, catalog_, player_->game);
  if (auto* in_session = std::get_if<proto::SessionRequest>(&request)) {
    const Hold hold = std::make_shared<const bool>();
    hold_ = hold;
    session_->handle(std::move(*in_session), *player_, hold, slice);
  } else {
    enter(std::move(request), slice);
  }
} catch (const Refusal& refusal) {
  player_->refuse(refusal);
} catch (const proto::Invalid& invalid) {
  player_->refuse({ErrorCode::bad_message, invalid.what()});
}

void DeviceHost::enter(proto::Request request, TimeSlice& slice) {
  const auto* const join = std::get_if<proto::Join>(&request);
  if ((join != nullptr) != log_.has_session() || (join && join->spectate)) {
    throw Refusal(ErrorCode::not_allowed,
                  "a host on a device plays one session: create it, or join it from its log");
  }
  if (join) {
    if (!session_) session_.emplace(rebuilt(never, false), context_, 0);
  } else if (auto* fresh = std::get_if<proto::Create>(&request)) {
    create({.request = std::move(*fresh)});
  } else if (auto* from = std::get_if<proto::PlayOn>(&request); from && !from->recording.empty()) {
    PrefixRun prefix(*from, limits_);
    prefix.read_recording(catalog_);
    prefix.begin();
    prefix.playback()->skip_to(never);
    create({.request = from->create, .prefix = prefix.finish()});
  } else {
    throw Refusal(ErrorCode::not_allowed, "matches, contests and other sessions are the server's");
  }
  const Applicant owner{.token = device_token, .token_hash = device_token, .shows_token = true};
  session_->join(owner, true, player_, slice);
}

void DeviceHost::create(Plan plan) {
  const proto::Create& request = plan.request;
  if (request.header.seats - request.bots != 1)
    throw Refusal(ErrorCode::not_allowed,
                  "on a device one person plays, so give all other seats to bots");
  if (request.clock == proto::Clock::correspondence || request.turn_timeout > 0)
    throw Refusal(ErrorCode::not_allowed, "deadlines are the server's; a device has none");
  plan.holders = {{"", {device_token}}};
  plan.has_creator = true;
  NewSession made =
      set_up(context_.entropy.secret(), std::move(plan), limits_, context_.time, context_.entropy);
  log_.append(made.creation);
  session_.emplace(std::move(made.parts), context_, 0);
}

SessionParts DeviceHost::rebuilt(Tick limit, bool is_live) const {
  LogReader log(log_.open(is_live));
  Rebuild rebuild(log, catalog_);
  rebuild.skip_to(limit, Budget());
  return std::move(rebuild).finish();
}

void DeviceHost::think(const BotQuestion& question, TimeSlice& slice) {
  if (!bot_) bot_.emplace(session_->state().header(), context_.entropy.secret());
  if (bot_->needs_log(question)) {
    session_->checkpoint();
    SessionParts parts = rebuilt(question.tick, true);
    bot_->restart(std::move(parts.simulation), parts.commands);
  }
  bot_->follow(question, Budget());
  const auto complain = [this](const std::string& complaint) {
    player_->refuse({ErrorCode::bad_action, complaint});
  };
  session_->take_answers(bot_->answer(question, complain), slice);
}

}  // namespace gridstep::server
