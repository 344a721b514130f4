#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "gridstep/frame.hpp"

namespace gridstep::server {

/// What `/metrics` shows. Safe to use from any thread.
class Metrics {
 public:
  using Seconds = std::chrono::duration<double>;

  struct Gauges {
    std::size_t sessions = 0;
    std::size_t connections = 0;
    bool store_is_healthy = true;
    std::size_t relayed = 0;
    std::size_t tickets = 0;
    std::size_t memory_bytes = 0;
  };

  Metrics();

  void count_inputs(const Frame& frame) const;
  /// `cause` is an error code, or `slow_reader`.
  void count_refusal(std::string_view cause) const;
  void observe_lateness(Seconds lateness) const;
  /// How long a player waited for a match.
  void observe_match(Seconds wait) const;
  void observe_commit(Seconds duration) const;
  void count_key_fetch(bool is_good) const;

  /// Starts the series of a type of event at 0.
  void add_webhook(std::string_view type) const;
  void count_webhook(std::string_view type, bool is_delivered) const;
  /// `lag` is the age of the oldest event that waits.
  void set_webhook_backlog(std::string_view type, std::int64_t pending, Seconds lag) const;

  /// In Prometheus's text format.
  std::string text(const Gauges& gauges) const;

 private:
  struct Series;
  std::shared_ptr<Series> series_;
};

}  // namespace gridstep::server
