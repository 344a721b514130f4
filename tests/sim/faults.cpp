#include "sim/faults.hpp"

#include <array>
#include <vector>

#include "sim/connection.hpp"

namespace gridstep::sim {
namespace {

struct Fault {
  const char* name;
  /// `end` is when it is to be over, if it lasts.
  void (*strike)(Site& site, Machine& machine, Instant end);
};

void kill(Site& site, Machine& machine, Instant end) {
  if (machine.life()) machine.kill(site.loop.one_in(3), end - site.loop.now());
}

void pause(Site& /*site*/, Machine& machine, Instant end) {
  if (machine.life()) machine.life()->paused_until = std::max(machine.life()->paused_until, end);
}

void cut_connection(Site& site, Machine& /*machine*/, Instant /*end*/) {
  if (site.connections.empty()) return;
  if (const auto connection = site.loop.pick(site.connections).lock()) connection->cut();
}

void slow_down(Site& site, Machine& machine, Instant end) {
  machine.slowness = site.loop.between(20us, 700us);
  site.loop.at(end, site.loop.outside(), [&machine] { machine.slowness = {}; });
}

void damage_session(Site& site, Machine& /*machine*/, Instant /*end*/) {
  if (!site.damaged_session.empty()) return;
  site.damaged_session = site.ledger.any_session();
  if (!site.damaged_session.empty()) site.ledger.sessions[site.damaged_session].is_damaged = true;
}

const std::array all_faults{
    Fault{"is killed", kill},
    // What waits for a commit at that moment is lost with the node.
    Fault{"has its store stall, and is killed meanwhile",
          [](Site& site, Machine& machine, Instant end) {
            machine.store_stalls_until = end;
            site.loop.after(site.loop.between(0s, end - site.loop.now()),
                            [&site, &machine] { kill(site, machine, site.loop.now() + 200ms); });
          }},
    Fault{"is stopped",
          [](Site& site, Machine& machine, Instant end) { machine.stop(end - site.loop.now()); }},
    Fault{"is paused", pause},
    Fault{"is cut off from clients and nodes",
          [](Site&, Machine& machine, Instant end) { machine.cut_off_until = end; }},
    Fault{"is cut off from the store",
          [](Site&, Machine& machine, Instant end) { machine.store_fails_until = end; }},
    Fault{"has its store stall",
          [](Site&, Machine& machine, Instant end) { machine.store_stalls_until = end; }},
    Fault{"and all others have the store fail",
          [](Site& site, Machine&, Instant end) {
            for (Machine& machine : site.machines) machine.store_fails_until = end;
          }},
    Fault{"loses the answers to some commits",
          [](Site& site, Machine& machine, Instant) {
            machine.answers_to_lose = site.loop.between(1, 5);
          }},
    Fault{"has its wall clock jump",
          [](Site& site, Machine& machine, Instant) {
            machine.clock_error = site.loop.between(-most_clock_error, most_clock_error);
          }},
    Fault{"has a slow processor", slow_down},
    Fault{"is spared, but the webhooks' receiver fails",
          [](Site& site, Machine&, Instant end) { site.receiver.fails_until = end; }},
    Fault{"is spared, but a connection is cut", cut_connection},
    Fault{"is spared, but a session's log is damaged", damage_session},
};

void strike_again(Site& site, const std::vector<Fault>& mix, Duration longest_rest, Instant until) {
  EventLoop& loop = site.loop;
  loop.after(loop.between(0s, longest_rest), [=, &site, &loop] {
    if (loop.now() > until) return;
    const Fault& fault = loop.pick(mix);
    Machine& machine = loop.pick(site.machines);
    const Duration length = loop.between(10ms, loop.one_in(2) ? 1s : 10s);
    loop.trace("FAULT {} {} ({} ms)", machine.name, fault.name, length / 1ms);
    fault.strike(site, machine, loop.now() + length);
    strike_again(site, mix, longest_rest, until);
  });
}

}  // namespace

void start_faults(Site& site, Instant until) {
  std::vector<Fault> mix;
  for (const Fault& fault : all_faults) {
    if (site.loop.one_in(2)) mix.push_back(fault);
  }
  if (!mix.empty()) strike_again(site, mix, site.loop.between(4s, 30s), until);
}

// A node serves a session whose write was rejected only after a restart.
void repair(Site& site) {
  const bool was_damaged = !std::exchange(site.damaged_session, "").empty();
  for (Machine& machine : site.machines) {
    machine.clock_error = {};
    machine.answers_to_lose = 0;
    if (was_damaged) machine.stop(1s);
  }
}

}  // namespace gridstep::sim
