#include "server/dispatch/entrance.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

namespace gridstep::server {

using namespace std::chrono_literals;

// Tells the workers whether anybody still waits for a session.
class Entrance::Interest {
 public:
  explicit Interest(const Executor& executor) : executor_(executor) {}

  void add(std::shared_ptr<Client> client) {
    const std::lock_guard lock(mutex_);
    std::erase_if(clients_, [](const auto& other) { return other->gone(); });
    clients_.push_back(std::move(client));
  }

  // A client that has waited long gives up and dials again. If its work were dropped in between, a
  // rebuild that outlasts its patience would never end.
  bool lost() {
    const std::lock_guard lock(mutex_);
    was_lost_ = std::ranges::all_of(clients_, [this](const auto& client) {
      const Instant left = client->gone_since();
      return client->gone() && (left < since_ + 5s || left < executor_.now() - 5s);
    });
    return was_lost_;
  }
  bool was_lost() const { return was_lost_; }

 private:
  const Executor& executor_;
  Instant since_ = executor_.now();
  std::atomic<bool> was_lost_ = false;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Client>> clients_;
};

void Entrance::set_up(const std::string& id, proto::Create request, Arrival creator) {
  scheduler_.add_quick(
      [this, id, request = std::move(request)] {
        admit(id,
              std::make_shared<Recovered>(Recovered{new_session(id, request, services_.limits)}));
      },
      begin(id, std::move(creator)));
}

void Entrance::recover(Arrival arrival) {
  const std::string id = arrival.request.session;
  if (const auto found = waiting_.find(id); found != waiting_.end()) {
    Waiting& waiting = found->second;
    std::erase_if(waiting.arrivals,
                  [&, first = waiting.arrivals.front().call](const Arrival& other) {
                    return other.call != first && other.call->client()->gone();
                  });
    waiting.interest->add(arrival.call->client());
    waiting.arrivals.push_back(std::move(arrival));
    return;
  }
  Recovery recovery{.request = arrival.request, .grant = arrival.grant};
  recovery.claim = [this, id] {
    const std::optional<Node> owner = peers_ ? peers_->claim(id) : std::nullopt;
    if (owner) relay(id, *owner);
    return !owner;
  };
  recovery.done = [this, id](const std::shared_ptr<Recovered>& session) { admit(id, session); };
  recovery.turn_away = [this, id](Screening screen) { turn_away(id, std::move(screen)); };
  start_recovery(services_, scheduler_, std::move(recovery), begin(id, std::move(arrival)));
}

Asker Entrance::begin(const std::string& id, Arrival first) {
  const std::shared_ptr<Client> client = first.call->client();
  Quota::Slot slot = services_.sessions.take(client->origin().address);
  const auto interest = std::make_shared<Interest>(executor_);
  interest->add(client);
  waiting_[id] = {std::move(slot), {std::move(first)}, interest};
  return {client->origin().address, [interest] { return interest->lost(); },
          [this, id](const proto::Refusal& refusal) { refuse(id, refusal); }};
}

void Entrance::finish(const std::string& id, std::function<void(Waiting&)> then) {
  host_.defer([this, id, then = std::move(then)] { then(waiting_.extract(id).mapped()); });
}

void Entrance::admit(const std::string& id, const std::shared_ptr<Recovered>& session) {
  finish(id, [this, session](Waiting& waiting) {
    host_.admit(std::move(*session), waiting.slot, waiting.arrivals);
  });
}

void Entrance::relay(const std::string& id, const Node& owner) {
  finish(id, [this, owner](const Waiting& waiting) {
    for (const Arrival& arrival : waiting.arrivals) {
      peers_->relay({owner, arrival.request, arrival.call, arrival.since,
                     [this, arrival] { host_.arrive(arrival); }});
    }
  });
}

// All are judged at once. Starting each over would read the log once for each.
void Entrance::turn_away(const std::string& id, Screening screen) {
  finish(id, [this, screen = std::move(screen)](const Waiting& waiting) {
    for (const Arrival& arrival : waiting.arrivals) {
      try {
        screen(arrival.request, arrival.grant);
        host_.arrive(arrival);
      } catch (const proto::Refusal& refusal) {
        arrival.call->client()->refuse(refusal);
      }
    }
  });
}

// Those start over whom the cause doesn't concern: another address's limit, or that all before them
// had left.
void Entrance::refuse(const std::string& id, const proto::Refusal& refusal) {
  const bool is_of_one_address =
      refusal.code == proto::ErrorCode::rate_limited && !refusal.is_too_large;
  finish(id, [this, refusal, is_of_one_address](const Waiting& waiting) {
    const std::string& address = waiting.arrivals.front().call->client()->origin().address;
    for (const Arrival& arrival : waiting.arrivals) {
      Client& client = *arrival.call->client();
      if (client.gone()) continue;
      const bool is_spared =
          waiting.interest->was_lost() || (is_of_one_address && client.origin().address != address);
      is_spared ? host_.arrive(arrival) : client.refuse(refusal);
    }
  });
}

}  // namespace gridstep::server
