#pragma once

#include <memory>
#include <optional>

#include "core/playtest/scenario.hpp"
#include "server/host/set_up.hpp"

namespace gridstep::server {

/// Runs the ticks that a `create` with `from` takes over. It is given the header and the commands,
/// and then begins, runs and finishes. Throws a `Refusal`, or `proto::Invalid`.
class PrefixRun {
 public:
  /// Both must outlive it. The request gets its header when it begins.
  PrefixRun(proto::PlayOn& request, const Limits& limits) : request_(request), limits_(limits) {}
  PrefixRun(const PrefixRun&) = delete;
  PrefixRun& operator=(const PrefixRun&) = delete;

  /// Takes the header and the commands from the request's recording.
  void read_recording(const proto::Catalog& catalog);
  Header& header() { return scenario_.header; }
  void add(Command command, std::size_t line_bytes);
  /// For a session that has run up to `last`.
  void require_within(Tick last, bool has_ended) const;
  /// What it has been given, in tick order. It is left with no commands.
  Scenario take_scenario();

  void begin();
  /// Null until it has begun.
  Playback* playback() { return playback_ ? &*playback_ : nullptr; }
  const Playback* playback() const { return playback_ ? &*playback_ : nullptr; }
  /// Once the playback is over.
  std::shared_ptr<Prefix> finish();

 private:
  void let_go_of_keys(Simulation& simulation, std::vector<Command>& commands) const;

  proto::PlayOn& request_;
  const Limits& limits_;
  Scenario scenario_;
  std::size_t weight_ = 0;
  ScenarioFeed feed_{scenario_};
  std::optional<Playback> playback_;
};

}  // namespace gridstep::server
