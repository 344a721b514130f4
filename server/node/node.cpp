#include "server/node/node.hpp"

#include <spdlog/spdlog.h>

#include <utility>

#include "server/node/deadlines.hpp"
#include "server/node/key_fetching.hpp"
#include "server/node/relay.hpp"
#include "server/node/retention.hpp"
#include "server/scripts/offered_games.hpp"

namespace gridstep::server {
namespace {

std::unique_ptr<Cluster> cluster_of(const Services& services, Dialer* dialer) {
  auto* const shared = dynamic_cast<SharedStore*>(&services.store);
  return shared ? std::make_unique<Cluster>(services, *shared, *dialer) : nullptr;
}

std::deque<NodeThread> threads_of(Node& node, const std::vector<Executor*>& executors) {
  std::deque<NodeThread> threads;
  for (Executor* executor : executors) {
    threads.push_back({threads.size(), *executor, node.services(), node.scheduler(), node.flows(),
                       node.cluster()});
  }
  return threads;
}

Flow<> keep_lease(Node& node, Task on_lease_lost) {
  Router& router = node.router();
  const Task on_silence = [&] {
    router.abort_all(CloseCode::try_again, "the database can't be reached; join again later");
  };
  co_await node.cluster()->keep_lease(node.thread().executor, on_silence);
  spdlog::error("this node has lost its lease: it gives up its sessions and starts again");
  router.abort_all(CloseCode::restart, "the session has moved; join again with `after`");
  on_lease_lost();
}

Flow<> repeat_chore(const NodeThread& thread, const char* what, std::function<Duration()> chore) {
  co_await thread.enter();
  for (;;) {
    Duration pause = std::chrono::seconds(2);
    try {
      pause = co_await thread.on_worker([&] { return chore(); });
    } catch (const proto::Refusal& refusal) {
      spdlog::error("can't {}: {}", what, refusal.what());
    }
    co_await thread.sleep(pause);
  }
}

Flow<> download_logged(Node& node, std::string id, Wanted wanted, Asker asker, TakePiece take) {
  const WriteId written = co_await node.shard_of(id).checkpoint(id);
  start_download(node.services(), node.scheduler(), id, wanted, written, std::move(asker),
                 std::move(take));
}

}  // namespace

Node::Node(const proto::Catalog& catalog, const Ports& ports, const Options& options)
    : journal_(ports.store, ports.workers),
      services_{catalog,
                ports.store,
                journal_,
                ports.time,
                ports.entropy,
                options.limits,
                Access(options.access, ports.time),
                options.watched},
      retention_seconds_(options.retention_seconds),
      http_(ports.http),
      webhooks_(options.webhooks),
      scheduler_(services_, ports.workers),
      cluster_(cluster_of(services_, ports.dialer)),
      threads_(threads_of(*this, ports.executors)),
      matchmaker_(*this) {
  for (const NodeThread& thread : threads_) shards_.emplace_back(thread);
  for (const GameType* game : catalog.current()) {
    keep(*game);
  }
}

void Node::keep(const GameType& game) {
  for (Write& write : writes_to_keep(game)) journal_.append(std::move(write));
}

void Node::start(const std::string& address, Task on_lease_lost) {
  if (!webhooks_.url.empty()) start_webhooks(*this, *http_, webhooks_);
  if (cluster_) {
    cluster_->join(address);
    flows_.start(keep_lease(*this, std::move(on_lease_lost)));
  }
  flows_.start(watch_deadlines(*this));
  flows_.start(keep_retention(*this, retention_seconds_));
  PublicKeys* const keys = services_.access.keys();
  for (std::size_t index = 0; keys && index < keys->urls().size(); ++index)
    flows_.start(keep_keys_fetched(thread(), *http_, *keys, index));
}

void Node::repeat(const char* what, std::function<Duration()> chore) {
  flows_.start(repeat_chore(thread(), what, std::move(chore)));
}

void Node::shut_down() {
  for (Shard& shard : shards_) shard.pause_all();
  router_.send_all_away();
}

void Node::stop() {
  scheduler_.stop();
  flows_.drop_all();
  router_.forget_all();
}

bool Node::ready() {
  return !router_.is_shutting_down() && journal_.healthy() && (!cluster_ || cluster_->in_touch());
}

Flow<Node::Created> Node::create(Plan plan, Placement placement, const Arrival* creator) {
  const std::string id = new_id(placement);
  std::string holder = co_await shard_of(id).create(id, std::move(plan), std::move(placement.payer),
                                                    creator, placement.is_awaited);
  if (creator && holder != id) {
    Arrival arrival = *creator;
    arrival.request.session = holder;
    co_await join(std::move(arrival));
  }
  const bool is_new = holder == id;
  co_return {std::move(holder), is_new};
}

Flow<> Node::join(Arrival arrival) {
  const Instant since = services_.time.now();
  for (;;) {
    const std::optional<Peer> owner = co_await shard_of(arrival.request.session).join(arrival);
    if (!owner) co_return;
    const bool is_answered =
        co_await relay_join(thread(arrival.client->origin().home), *owner, arrival, since);
    if (is_answered) co_return;
  }
}

Flow<AdminAnswer> Node::command(std::string id, AdminCommand command) {
  const Instant since = services_.time.now();
  const AddressedCommand addressed{id, command};
  for (AdminAnswer answer;;) {
    if (!journal_.healthy()) throw store_is_failing();
    Flow<std::optional<Peer>> here =
        id.empty() ? command_queue(command, answer) : shard_of(id).obey(id, command, answer);
    const std::optional<Peer> owner = co_await here;
    if (!owner) co_return answer;
    const std::optional<AdminAnswer> relayed =
        co_await relay_command(thread(), *owner, addressed, since);
    if (relayed) co_return *relayed;
  }
}

Flow<std::optional<Peer>> Node::command_queue(AdminCommand command, AdminAnswer& answer) {
  co_await thread().enter();
  std::optional<Peer> leader;
  if (cluster_) leader = co_await thread().on_worker([&] { return cluster_->leader(); });
  if (leader) co_return leader;
  if (command.kind == AdminCommand::Kind::forget) {
    co_await matchmaker_.forget(command.player);
  } else {
    answer.waiting = static_cast<std::int64_t>(matchmaker_.waiting_in(command.key));
  }
  co_return std::nullopt;
}

void Node::download(std::string id, Wanted wanted, Asker asker, TakePiece take) {
  flows_.start(download_logged(*this, std::move(id), wanted, std::move(asker), std::move(take)));
}

// A session's id decides its shard, so no table is needed. This picks one that shares its creator's
// thread. In a cluster it begins with the creator's route, so that the same hint leads others here.
std::string Node::new_id(const Placement& placement) const {
  constexpr std::size_t route_digits = 4;
  const std::string& route = placement.route;
  const bool routed = cluster_ && route.size() == route_digits &&
                      route.find_first_not_of("0123456789abcdef") == std::string::npos;
  for (;;) {
    std::string id = services_.entropy.secret();
    if (routed) id.replace(0, route_digits, route);
    if (home_of(id) == placement.home) return id;
  }
}

std::size_t Node::home_of(const std::string& id) const {
  return std::hash<std::string>{}(id) % shards_.size();
}

}  // namespace gridstep::server
