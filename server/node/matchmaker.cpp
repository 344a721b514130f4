#include "server/node/matchmaker.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "proto/json/fields_json.hpp"
#include "server/access/creators_plan.hpp"
#include "server/access/tokens.hpp"
#include "server/directory/directory.hpp"
#include "server/node/node.hpp"

namespace gridstep::server {
namespace {

std::string pool_of_room(const std::string& room) {
  return "room:" + hash_token(room);
}

// The same for all who may play together. It holds only what the player has chosen, so that those
// who queued before a script was loaded again meet those who came after.
std::string pool_name(const proto::Match& request, const Grant& grant,
                      const proto::Catalog& catalog) {
  // A token's terms can't give way to those of whoever came first.
  if (!request.room.empty() && !grant.only_game() && !grant.pins_anything())
    return pool_of_room(request.room);
  const Header& header = request.session.header;
  const GameType& game = *header.game;
  const proto::Json chosen =
      proto::Json::diff(proto::Json(proto::write_config(game, {})),
                        proto::Json(proto::write_config(game, header.config)));
  const bool is_latest = game.about.rules == catalog.latest(game.about.name.view()).about.rules;
  return hash_token(proto::dump(
      {game.about.name.view(), is_latest ? 0 : game.about.rules, header.seats, header.level,
       header.level.empty() ? chosen.dump() : "", request.session.turn_timeout,
       request.session.seconds_per_move(), request.pool, request.room}));
}

}  // namespace

struct Matchmaker::Ticket {
  /// Two tickets that share one are the same person's.
  std::vector<std::string> identities() const {
    std::vector<std::string> all = holder.proofs;
    if (!holder.player.empty()) all.push_back("player:" + holder.player);
    return all;
  }
  /// With no outcome, its flow starts over.
  void wake() { (*std::exchange(waiting, {}))(); }

  proto::Create session;
  std::string pool;
  bool is_for_room = false;
  Plan::Holder holder;
  bool chose_config = false;
  Node::Placement placement;
  Pool::Member member;
  Task on_queued;

  Pool::Number number = 0;
  bool is_pooled = false;
  /// While it is in a pool, or its session is being made.
  std::optional<Reply<>> waiting;
  std::optional<QueueOutcome> outcome;
  /// What `end` has left for it.
  std::optional<QueueOutcome> instead_of_pool;
};

Matchmaker::Matchmaker(Node& node) : node_(node), thread_(node.thread()) {}

Matchmaker::TicketPtr Matchmaker::make_ticket(const proto::Match& request, const Arrival& arrival,
                                              Task on_queued) const {
  const Grant& grant = arrival.grant;
  const Client::Origin& origin = arrival.client->origin();
  auto ticket = std::make_shared<Ticket>(
      Ticket{.session = request.session,
             .pool = pool_name(request, grant, thread_.services.catalog),
             .is_for_room = !request.room.empty(),
             .holder = {grant.player(), grant.proofs(request.session.retry_key)},
             .chose_config = choices_left_by(grant).config,
             .placement = {arrival.client->payer(), origin.home, "", !origin.is_relayed},
             .member = {thread_.services.time.now(), grant.rating()},
             .on_queued = std::move(on_queued)});
  if (request.bots_after) {
    ticket->member.accepts_bots_from =
        ticket->member.since +
        std::chrono::microseconds(*request.bots_after * 1'000'000 / ticks_per_second);
  }
  return ticket;
}

Flow<QueueOutcome> Matchmaker::wait(TicketPtr ticket) {
  co_await thread_.enter();
  tickets_[ticket->number = ++last_number_] = ticket;
  try {
    const Quota::Slot slot = thread_.services.tickets.take(ticket->placement.payer.address);
    while (!ticket->outcome) {
      co_await screen(*ticket);
      if (ticket->outcome) break;
      co_await await_reply(thread_.executor, [&](Reply<> reply) {
        ticket->waiting = reply;
        add_to_pool(ticket);
      });
    }
  } catch (const proto::Refusal& refusal) {
    ticket->outcome = refusal;
  }
  tickets_.erase(ticket->number);
  co_return *ticket->outcome;
}

// Whoever repeats a request may have been matched already. And the first in a pool learns now, not
// when another comes, if the game refuses their config.
Flow<> Matchmaker::screen(Ticket& ticket) {
  const Services& services = thread_.services;
  const std::vector<std::string>& proofs = ticket.holder.proofs;
  const bool is_first = !pools_.contains(ticket.pool);
  if (proofs.empty() && !is_first) co_return;
  const NodeThread::Terms terms{ticket.placement.payer.address,
                                proofs.empty() ? 0 : services.journal.last_write()};
  const std::optional<std::string> known = co_await thread_.on_worker(terms, [&] {
    std::optional<std::string> holder = Directory(services.store).holder_of(proofs);
    if (!holder && is_first)
      set_up("", {ticket.session}, services.limits, services.time, services.entropy);
    return holder;
  });
  if (!known) co_return;
  ticket.on_queued();
  ticket.outcome = Matched{*known};
}

void Matchmaker::add_to_pool(const TicketPtr& ticket) {
  const Conversation::Close replaced{CloseCode::replaced,
                                     "the player has queued again on a newer connection"};
  for (const std::string& identity : ticket->identities()) {
    const auto known = by_identity_.find(identity);
    if (known == by_identity_.end() || ticket->instead_of_pool) continue;
    end(*tickets_.at(std::min(known->second, ticket->number)), replaced);
  }
  if (ticket->instead_of_pool) {
    ticket->outcome = ticket->instead_of_pool;
    ticket->wake();
    return;
  }
  for (std::string& identity : ticket->identities())
    by_identity_[std::move(identity)] = ticket->number;
  ticket->is_pooled = true;
  ticket->on_queued();

  // A room keeps its first player's terms, even if that one leaves.
  if (const auto room = pools_.find(ticket->pool);
      ticket->is_for_room && room != pools_.end() && !room->second.empty()) {
    const Ticket& first = *tickets_.at(room->second.first());
    const bool asks_ahead = ticket->session.ahead;
    ticket->session = first.session;
    ticket->session.ahead = first.session.ahead && asks_ahead;
    ticket->chose_config = first.chose_config;
  }
  Pool& pool = pools_.try_emplace(ticket->pool, ticket->session.header.seats).first->second;
  const auto group = pool.add(ticket->number, ticket->member, thread_.services.time.now());
  if (pool.empty()) pools_.erase(ticket->pool);
  if (group) start_seating(*group);
  if (!pools_.empty() && !std::exchange(is_passing_time_, true)) thread_.flows.start(pass_time());
}

Matchmaker::TicketPtr Matchmaker::take_from_pool(Pool::Number number) {
  TicketPtr ticket = tickets_.at(number);
  ticket->is_pooled = false;
  for (const std::string& identity : ticket->identities()) by_identity_.erase(identity);
  return ticket;
}

void Matchmaker::withdraw(TicketPtr ticket) {
  thread_.executor.post([this, ticket = std::move(ticket)] { end(*ticket, Withdrawn()); });
}

void Matchmaker::end(Ticket& ticket, QueueOutcome outcome) {
  thread_.executor.assert_this_thread();
  if (!ticket.is_pooled) {
    ticket.instead_of_pool = std::move(outcome);
    return;
  }
  Pool& pool = pools_.at(ticket.pool);
  pool.remove(ticket.number);
  if (pool.empty()) pools_.erase(ticket.pool);
  take_from_pool(ticket.number);
  ticket.outcome = std::move(outcome);
  ticket.wake();
}

Flow<> Matchmaker::forget(std::string player) {
  co_await thread_.enter();
  const proto::Refusal erased(proto::ErrorCode::not_allowed, "the player has been erased");
  std::vector<Pool::Number> theirs;
  for (const auto& [number, ticket] : tickets_) {
    if (ticket->holder.player != player) continue;
    theirs.push_back(number);
    end(*ticket, erased);
  }
  const auto still_waits = [this](Pool::Number number) { return tickets_.contains(number); };
  while (std::ranges::any_of(theirs, still_waits))
    co_await thread_.sleep(std::chrono::milliseconds(5));
}

std::size_t Matchmaker::waiting_in(const std::string& room) const {
  thread_.executor.assert_this_thread();
  const auto found = pools_.find(pool_of_room(room));
  return found == pools_.end() ? 0 : found->second.size();
}

// Makes the matches that waiting brings about.
Flow<> Matchmaker::pass_time() {
  while (!pools_.empty()) {
    co_await thread_.sleep(std::chrono::milliseconds(100));
    for (auto& [name, pool] : pools_) {
      for (const Pool::Group& group : pool.take_ready(thread_.services.time.now()))
        start_seating(group);
    }
    std::erase_if(pools_, [](const auto& named) { return named.second.empty(); });
  }
  is_passing_time_ = false;
}

void Matchmaker::start_seating(const Pool::Group& numbers) {
  std::vector<TicketPtr> group;
  group.reserve(numbers.size());
  for (const Pool::Number number : numbers) group.push_back(take_from_pool(number));
  thread_.flows.start(seat(std::move(group)));
}

// The session takes each player's proofs as its names. So if one of them has been matched by an
// earlier request, even under another leader, no session is made and all start over.
Flow<> Matchmaker::seat(std::vector<TicketPtr> group) {
  const Services& services = thread_.services;
  // The last to come has the newest script.
  Plan plan{.request = group.back()->session, .is_matched = true};
  plan.request.bots = plan.request.header.seats - static_cast<int>(group.size());
  plan.players_choices.config = true;
  std::vector<std::string> tokens;
  for (const TicketPtr& ticket : group) {
    plan.request.ahead = plan.request.ahead && ticket->session.ahead;
    plan.players_choices.config = plan.players_choices.config && ticket->chose_config;
    Plan::Holder& holder = plan.holders.emplace_back(ticket->holder);
    plan.names.insert(plan.names.end(), holder.proofs.begin(), holder.proofs.end());
    holder.proofs.push_back(hash_token(tokens.emplace_back(services.entropy.secret())));
  }

  Node::Created created;
  std::optional<proto::Refusal> refusal;
  try {
    created = co_await node_.create(std::move(plan), group.front()->placement);
  } catch (const proto::Refusal& failure) {
    refusal = failure;
  }
  co_await thread_.enter();
  for (std::size_t i = 0; i < group.size(); ++i) {
    Ticket& ticket = *group[i];
    // The first pays for the session, so a limit on that is no concern of the others.
    if (refusal && (i == 0 || refusal->code != proto::ErrorCode::rate_limited)) {
      ticket.outcome = *refusal;
    } else if (created.is_new) {
      services.metrics.observe_match(services.time.now() - ticket.member.since);
      ticket.outcome = Matched{created.id, tokens[i]};
    }
    ticket.wake();
  }
}

}  // namespace gridstep::server
