#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/embed/device_log.hpp"
#include "server/host/bot_player.hpp"
#include "server/host/session.hpp"
#include "server/host/set_up.hpp"

namespace gridstep::server {

/// What a node is to its sessions, for one session with one person: it reads their messages, wakes
/// the session, and lets its bots think.
class DeviceHost final : private HostObserver, private Signer {
 public:
  /// As `DeviceLog` takes it.
  DeviceHost(const proto::Catalog& catalog, const Time& time, Entropy& entropy,
             std::string_view log);

  void receive(std::string message) { inbox_.push_back(std::move(message)); }
  /// Gives how long it can rest. None if until the next message.
  std::optional<Duration> run();

  std::string take_log();
  std::string take_messages();

 private:
  class Player;

  void made_frame(const Frame& /*frame*/) override { has_new_frame_ = true; }
  void ended(const std::string& /*session*/, const Simulation& /*simulation*/) override {}
  bool signs() const override { return false; }
  std::optional<std::string> sign(const Outcome& /*outcome*/) const override {
    return std::nullopt;
  }

  bool has_message() const { return !inbox_.empty() && hold_.expired(); }
  void answer(std::string_view text, TimeSlice& slice);
  void enter(proto::Request request, TimeSlice& slice);
  void create(Plan plan);
  SessionParts rebuilt(Tick limit, bool is_live) const;
  void think(const BotQuestion& question, TimeSlice& slice);

  const proto::Catalog& catalog_;
  Limits limits_;
  DeviceLog log_;
  HostContext context_;
  std::shared_ptr<Player> player_;
  std::optional<Session> session_;
  std::optional<BotPlayer> bot_;
  std::deque<std::string> inbox_;
  /// That of the last message.
  std::weak_ptr<const void> hold_;
  bool has_new_frame_ = false;
};

}  // namespace gridstep::server
