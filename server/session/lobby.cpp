#include "server/session/lobby.hpp"

#include <utility>

#include "server/session/secrets.hpp"

namespace gridstep::server {
namespace {

void send_away(Client& client) {
  client.close(CloseCode::restart, "the server is shutting down");
}

}  // namespace

Lobby::Lobby(const Services& services, const std::vector<Executor*>& executors)
    : services_(services) {
  for (Executor* executor : executors)
    shards_.push_back(std::make_unique<Shard>(*executor, services));
}

std::shared_ptr<Client> Lobby::connect(std::shared_ptr<Transport> transport) {
  auto client = std::make_shared<Client>(std::move(transport), services_.journal,
                                         services_.limits.unsent_bytes);
  const std::lock_guard lock(mutex_);
  clients_.insert(client);
  if (shutting_down_) send_away(*client);
  return client;
}

void Lobby::receive(const std::shared_ptr<Client>& client, std::string_view text,
                    std::size_t home) {
  auto call = std::make_shared<const Call>(client);
  if (client->closing()) return;
  const auto [session, game] = client->membership();
  proto::Request request;
  try {
    request = proto::read_request(text, services_.catalog, game);
  } catch (const proto::Refusal& refusal) {
    client->refuse(refusal);
    return;
  }

  if (auto* create = std::get_if<proto::Create>(&request)) {
    // A session's id decides its shard, so no table is needed. This picks one that shares its
    // creator's thread.
    std::string id = new_secret();
    while (home_of(id) != home) id = new_secret();
    shards_[home]->create(id, std::move(*create), call);
  } else if (auto* join = std::get_if<proto::Join>(&request)) {
    Shard& shard = *shards_[home_of(join->session)];
    shard.join(std::move(*join), call);
  } else {
    shards_[home_of(session)]->handle(session, std::get<proto::SessionRequest>(std::move(request)),
                                      call);
  }
}

void Lobby::disconnect(const std::shared_ptr<Client>& client) {
  if (const auto [session, game] = client->hang_up(); game) {
    shards_[home_of(session)]->drop(session, client);
  }
  const std::lock_guard lock(mutex_);
  clients_.erase(client);
}

void Lobby::download(const std::string& id, proto::Form form, std::function<void(Download)> done) {
  shards_[home_of(id)]->checkpoint(id, [this, id, form, done = std::move(done)] {
    download_recording(services_, id, form, done);
  });
}

void Lobby::shut_down() {
  const std::lock_guard lock(mutex_);
  shutting_down_ = true;
  for (const std::shared_ptr<Client>& client : clients_) send_away(*client);
}

std::size_t Lobby::connections() {
  const std::lock_guard lock(mutex_);
  return clients_.size();
}

std::size_t Lobby::home_of(const std::string& id) const {
  return std::hash<std::string>{}(id) % shards_.size();
}

}  // namespace gridstep::server
