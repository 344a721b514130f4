#include "server/conformance/fake_server.hpp"

#include <nlohmann/json.hpp>
#include <utility>

namespace gridstep::test {

using namespace server;

namespace {

std::string type_of(const std::string& message) {
  const std::size_t start = std::string_view(R"({"type":")").size();
  return message.substr(start, message.find('"', start) - start);
}

}  // namespace

void MemoryStore::commit(std::span<const Write> writes) {
  operate();
  for (const Write& write : writes) {
    if (const auto* info = std::get_if<SessionInfo>(&write)) {
      sessions[info->id].info = *info;
      used_[info->id] = info->created;
    }
    if (const auto* touch = std::get_if<Touch>(&write)) used_[touch->session] = touch->time;
    if (const auto* expire = std::get_if<Expire>(&write);
        expire && used_[expire->session] < expire->time) {
      sessions.erase(expire->session);
    }
    if (const auto* append = std::get_if<Append>(&write)) {
      sessions.at(append->session).entries.push_back(append->entry);
    }
    if (const auto* mark = std::get_if<Mark>(&write)) {
      marks_[mark->run] = mark->tick;
      live_runs_[mark->run] = true;
    }
  }
}

std::optional<StoredSession> MemoryStore::load(const std::string& id) {
  operate();
  if (!sessions.contains(id)) return std::nullopt;
  StoredSession stored = sessions.at(id);
  for (const Entry& entry : stored.entries) {
    if (entry.kind != Entry::Kind::start) continue;
    stored.mark = marks_[entry.text];
    stored.run_is_live = live_runs_[entry.text];
  }
  return stored;
}

std::vector<std::string> MemoryStore::unused_since(std::int64_t time, int most) {
  std::vector<std::string> ids;
  for (const auto& [id, stored] : sessions) {
    if (used_[id] < time && std::ssize(ids) < most) ids.push_back(id);
  }
  return ids;
}

void MemoryStore::operate() {
  ++operations;
  if (failing || (fails_at && operations >= *fails_at && operations < *fails_at + 3)) {
    throw StoreError("the disk is full");
  }
}

void MemoryStore::list(const std::function<void(const SessionSummary&)>& visit) {
  for (const auto& [id, stored] : sessions) visit({stored.info});
}

void FakeClient::send(std::string text) {
  unsent_.push_back(std::move(text));
  deliver();
  server_.work();
}

void FakeClient::hang_up() {
  if (client_) server_.router_.disconnect(std::exchange(client_, nullptr));
  server_.work();
}

std::vector<std::string> FakeClient::received(const std::string& type) const {
  std::vector<std::string> found = inbox_;
  std::erase_if(found, [&](const std::string& message) { return type_of(message) != type; });
  return found;
}

std::string FakeClient::last(const std::string& type, const std::string& pointer) const {
  const std::vector<std::string> messages = received(type);
  if (messages.empty()) return "no " + type + " among: " + types();
  const auto value = nlohmann::json::parse(messages.back())[nlohmann::json::json_pointer(pointer)];
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string FakeClient::types() const {
  std::string types;
  for (const std::string& message : inbox_) types += (types.empty() ? "" : " ") + type_of(message);
  return types;
}

void FakeClient::start_reading() {
  reading_ = true;
  flush();
  server_.work();
}

void FakeClient::flush() {
  server_.post([this] {
    while (client_ && reading_) {
      const std::optional<Client::Outgoing> outgoing = client_->take();
      if (!outgoing) break;
      if (outgoing->message) inbox_.push_back(*outgoing->message);
      if (!outgoing->close) continue;
      closed_with = outgoing->close->code;
      server_.router_.disconnect(std::exchange(client_, nullptr));
    }
  });
}

void FakeClient::read_next() {
  server_.post([this] {
    server_reads_ = true;
    deliver();
  });
}

void FakeClient::deliver() {
  if (!client_ || !server_reads_ || unsent_.empty()) return;
  server_reads_ = false;
  server_.router_.receive(client_, unsent_.front(), 0);
  unsent_.pop_front();
}

FakeServer::FakeServer(const proto::Catalog& catalog, MemoryStore& store, Limits limits)
    : journal_(store),
      services_{catalog, store, journal_, *this, limits},
      router_(services_, {this}) {
  store.bury_runs();
}

FakeServer::~FakeServer() {
  stopping_ = true;
  tasks_.clear();
  for (const auto& client : clients_) client->client_.reset();
}

FakeClient& FakeServer::connect(std::string address) {
  const auto& client = clients_.emplace_back(std::make_shared<FakeClient>(*this));
  client->client_ = router_.connect(client, std::move(address));
  return *client;
}

void FakeServer::pass(Tick ticks) {
  for (; ticks > 0; --ticks) stall(1);
}

void FakeServer::stall(Tick ticks) {
  elapsed_ += ticks;
  work();
}

void FakeServer::work() {
  do {
    if (alarm_ && alarm_time_ <= now()) post(std::exchange(alarm_, nullptr));
    for (; !tasks_.empty(); tasks_.pop_front()) tasks_.front()();
    journal_.commit_waiting();
  } while (!tasks_.empty() || (alarm_ && alarm_time_ <= now()));
}

std::string FakeServer::download(const std::string& id, proto::Form form) {
  // The answer may come later, if the store is failing.
  const auto text = std::make_shared<std::string>("no answer");
  router_.download(id, form, [text](const Download& download) {
    const auto* refusal = std::get_if<proto::Refusal>(&download);
    *text = refusal ? std::string(name_of(refusal->code)) : std::get<std::string>(download);
  });
  work();
  return *text;
}

void FakeServer::post(Task task) {
  if (!stopping_) tasks_.push_back(std::move(task));
}

// A little past the tick's start once time has passed, as a real timer would be.
Instant FakeServer::now() const {
  time_of_looks_ += time_of_a_look_;
  return time_of_looks_ + Instant(std::chrono::microseconds(
                              elapsed_ * 1'000'000 / ticks_per_second + (elapsed_ > 0 ? 100 : 0)));
}

void FakeServer::set_alarm(Instant when, Task task) {
  alarm_time_ = when;
  alarm_ = std::move(task);
}

bool FakeServer::try_run(Task task) {
  post(std::move(task));
  return true;
}

}  // namespace gridstep::test
