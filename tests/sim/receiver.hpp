#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "server/ports/http_client.hpp"
#include "sim/event_loop.hpp"
#include "sim/ledger.hpp"

namespace gridstep::sim {

struct Site;
class Machine;

/// Where the studio takes its webhooks, and the network on the way there.
class Receiver {
 public:
  explicit Receiver(Site& site) : site_(site) {}

  /// `then` is an event of the machine's present life.
  void take(const Machine& from, const server::HttpClient::Request& request,
            std::function<void(server::HttpClient::Response)> then);

  /// By type: the events that it has accepted, without their repeats.
  std::map<std::string, std::vector<FeedEntry>> accepted;
  /// Until then most calls fail, each in a way of its own.
  Instant fails_until;

 private:
  void accept(const std::string& id, const std::string& body, bool is_calm);

  Site& site_;
  /// For each id that it has seen: whether the faults had worn off by then.
  std::map<std::string, bool> came_in_calm_;
};

}  // namespace gridstep::sim
