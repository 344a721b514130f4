#include "server/dispatch/router.hpp"

#include <utility>

#include "server/services/tokens.hpp"

namespace gridstep::server {
namespace {

// Longer messages are read by the workers.
constexpr std::size_t quickly_read_bytes = 2048;
constexpr std::size_t route_digits = 4;

// These can be sent only once, so they are never too many.
bool gives_up(const proto::SessionRequest& request) {
  const auto* command = std::get_if<Command>(&request);
  return command ? command->kind == CommandKind::resign
                 : std::holds_alternative<proto::Leave>(request);
}

void send_away(Client& client) {
  client.close(CloseCode::restart, "the server is shutting down");
}

}  // namespace

Router::Router(const Services& services, const std::vector<Executor*>& executors)
    : services_(services) {
  for (Executor* executor : executors)
    shards_.push_back(std::make_unique<Shard>(*executor, services));
}

std::shared_ptr<Client> Router::connect(std::shared_ptr<Transport> transport, std::string address,
                                        std::string route) {
  auto client = std::make_shared<Client>(std::move(transport), services_, std::move(address),
                                         std::move(route));
  const std::lock_guard lock(mutex_);
  clients_.insert(client);
  if (shutting_down_) send_away(*client);
  return client;
}

void Router::receive(const std::shared_ptr<Client>& client, std::string_view text,
                     std::size_t home) {
  const auto call = std::make_shared<const Call>(client);
  if (client->closing()) return;
  if (text.size() <= quickly_read_bytes) {
    take(call, text, home);
  } else {
    run_or_fail(
        services_, [this, call, copy = std::string(text), home] { take(call, copy, home); },
        [&](const proto::Refusal& refusal) { client->refuse(refusal); });
  }
}

void Router::take(const CallPtr& call, std::string_view text, std::size_t home) {
  Client& client = *call->client();
  const Client::Membership membership = client.membership();
  if (membership.relay) {
    membership.relay->forward(std::string(text), call);
    return;
  }
  try {
    proto::Request request =
        proto::read_request(text, services_.catalog, membership.game, services_.limits.json_depth);
    const auto* in_session = std::get_if<proto::SessionRequest>(&request);
    if (membership.realtime && !gives_up(*in_session) &&
        !client.within_rate(shards_[home]->now())) {
      throw proto::Refusal(proto::ErrorCode::rate_limited,
                           "more than the limit of " +
                               std::to_string(services_.limits.messages_per_second) +
                               " messages a second",
                           seq_of(*in_session));
    }
    dispatch(call, std::move(request), membership, home);
  } catch (const proto::Refusal& refusal) {
    client.refuse(refusal);
  }
}

void Router::dispatch(const CallPtr& call, proto::Request request,
                      const Client::Membership& membership, std::size_t home) {
  if (auto* create = std::get_if<proto::Create>(&request)) {
    Grant grant = services_.access.admit(*create);
    shards_[home]->create(new_id(*call->client(), home), std::move(*create), std::move(grant),
                          call);
  } else if (auto* join = std::get_if<proto::Join>(&request)) {
    Grant grant = services_.access.admit(*join);
    Shard& shard = *shards_[home_of(join->session)];
    shard.join(std::move(*join), std::move(grant), call);
  } else {
    auto& in_session = std::get<proto::SessionRequest>(request);
    const bool urgent =
        membership.realtime && !std::holds_alternative<proto::AskSnapshot>(in_session);
    shards_[home_of(membership.session)]->handle(membership.session, std::move(in_session), urgent,
                                                 call);
  }
}

void Router::disconnect(const std::shared_ptr<Client>& client) {
  if (const Client::Membership membership = client->hang_up(); membership.game) {
    shards_[home_of(membership.session)]->drop(membership.session, client);
  } else if (membership.relay) {
    membership.relay->drop();
  }
  const std::lock_guard lock(mutex_);
  clients_.erase(client);
}

void Router::download(const std::string& id, proto::Form form, std::function<void(Download)> done) {
  shards_[home_of(id)]->checkpoint(id, [this, id, form, done = std::move(done)] {
    download_recording(services_, id, form, done);
  });
}

bool Router::expire(std::int64_t time) {
  constexpr int batch = 200;  // Deleting shares its commits with live sessions.
  if (!services_.journal.healthy()) return false;
  const std::vector<std::string> ids = services_.store.unused_since(time, batch);
  for (const std::string& id : ids) shards_[home_of(id)]->expire(id, time);
  return ids.size() == batch;
}

bool Router::ready() {
  const std::lock_guard lock(mutex_);
  return !shutting_down_ && services_.journal.healthy() &&
         (!services_.peers || services_.peers->in_touch());
}

void Router::shut_down() {
  const std::lock_guard lock(mutex_);
  shutting_down_ = true;
  for (const std::shared_ptr<Client>& client : clients_) send_away(*client);
}

void Router::abort_all(CloseCode code, const std::string& reason) {
  const std::lock_guard lock(mutex_);
  for (const std::shared_ptr<Client>& client : clients_) client->abort(code, reason);
}

std::size_t Router::connections() {
  const std::lock_guard lock(mutex_);
  return clients_.size();
}

// A session's id decides its shard, so no table is needed. This picks one that shares its creator's
// thread. In a cluster it begins with the creator's route, so that the same hint leads others here.
std::string Router::new_id(const Client& creator, std::size_t home) const {
  const std::string& route = creator.route();
  const bool routed = services_.peers && route.size() == route_digits &&
                      route.find_first_not_of("0123456789abcdef") == std::string::npos;
  for (;;) {
    std::string id = new_secret();
    if (routed) id.replace(0, route_digits, route);
    if (home_of(id) == home) return id;
  }
}

std::size_t Router::home_of(const std::string& id) const {
  return std::hash<std::string>{}(id) % shards_.size();
}

}  // namespace gridstep::server
