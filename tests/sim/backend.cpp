#include "sim/backend.hpp"

#include <utility>

#include "proto/json/time_text.hpp"
#include "sim/audit.hpp"

namespace gridstep::sim {

using proto::Json;
using server::Flow;
using server::HttpRequest;

class Backend::Exchange final : public server::Exchange {
 public:
  Exchange(EventLoop& loop, server::Reply<Answer> reply) : loop_(loop), reply_(reply) {}

  void respond(server::HttpResponse response, Task more) override {
    answer_ = {response.status};
    send_piece(std::move(response.body), std::move(more));
  }
  void send_piece(std::string piece, Task more) override {
    answer_.body += piece;
    if (more) return more();
    if (!loses_answer) finish(std::move(answer_));
  }
  bool gone() const override { return !reply_; }
  void after(Duration time, Task task) override {
    loop_.at(loop_.now() + time, *process, std::move(task));
  }

  void finish(Answer answer) {
    if (reply_) (*std::exchange(reply_, {}))(std::move(answer));
  }

  bool loses_answer = false;
  Process* process = nullptr;

 private:
  EventLoop& loop_;
  std::optional<server::Reply<Answer>> reply_;
  Answer answer_;
};

Backend::Backend(Site& site, std::deque<Player>& players)
    : site_(site), loop_(site.loop), players_(players) {
  flows_.start(follow_feed(false));
  flows_.start(follow_feed(true));
  flows_.start(follow_turns());
  flows_.start(run_errands());
}

HttpRequest Backend::request(std::string method, std::string path, std::string query,
                             std::string body) {
  return {.method = std::move(method),
          .path = std::move(path),
          .query = std::move(query),
          .headers = {{"Authorization", std::string("Bearer ") + admin_key}},
          .body = std::move(body)};
}

void Backend::send(const HttpRequest& request, server::Reply<Answer> reply) {
  const auto exchange = std::make_shared<Exchange>(loop_, reply);
  exchange->loses_answer = !site_.is_calm && loop_.one_in(12);
  Life* const life = loop_.pick(site_.machines).life();
  loop_.after(life ? 20s : 10ms, [exchange] { exchange->finish({}); });
  if (!life) return;
  exchange->process = life;
  life->thread(life->threads() - 1).post([life, request, exchange] {
    server::Admission admission = life->routes().admit(request);
    admission.answer ? exchange->respond(*admission.answer, {})
                     : life->routes().answer(request, exchange);
  });
}

Flow<Backend::Answer> Backend::insist(HttpRequest request) {
  for (;;) {
    const bool was_calm = site_.is_calm;
    Answer answer = co_await server::await_reply<Answer>(
        *this, [&](server::Reply<Answer> reply) { send(request, reply); });
    loop_.digest(answer.body);
    if (request.path != "/admin/results" && request.path != "/admin/turns") {
      loop_.trace("backend {} {} {} gets {} {:.200}", request.method, request.path, request.body,
                  answer.status, answer.body.substr(0, answer.body.find('\n')));
    }
    if (answer.status == 400) loop_.fail("", request.path + " is refused: " + answer.body);
    if (answer.status != 0 && answer.status != 503) co_return answer;
    if (was_calm) loop_.fail("", request.path + " is not answered: " + answer.body);
    co_await sleep(loop_.between(100ms, 2s));
  }
}

Flow<> Backend::follow_feed(bool with_practice) {
  std::map<std::string, int>& counts =
      with_practice ? site_.ledger.in_whole_feed : site_.ledger.in_feed;
  for (std::string cursor;;) {
    const HttpRequest next =
        request("GET", "/admin/results",
                fmt::format("practice={}&limit={}&after={}", with_practice,
                            site_.is_closing ? 100 : loop_.between(1, 8), cursor));
    const Answer answer = co_await insist(next);
    const Json page = Json::parse(answer.body);
    cursor = page["next"];
    for (const Json& summary : page["results"]) {
      ++counts[summary["session"]];
      if (!with_practice) site_.ledger.feeds["session.ended"].push_back(FeedEntry::of(summary));
      require_sealed(site_, summary["session"], summary);
    }
    co_await sleep(loop_.between(0s, 15s));
  }
}

Flow<> Backend::follow_turns() {
  for (std::string cursor;;) {
    const HttpRequest next = request(
        "GET", "/admin/turns",
        fmt::format("limit={}&after={}", site_.is_closing ? 200 : loop_.between(1, 30), cursor));
    const Answer answer = co_await insist(next);
    const Json page = Json::parse(answer.body);
    cursor = page["next"];
    for (const Json& turn : page["turns"]) {
      site_.ledger.sessions[turn["session"]].fed_turns.emplace(turn["seat"], turn["deadline"]);
      site_.ledger.feeds["turn.started"].push_back(FeedEntry::of(turn));
    }
    co_await sleep(loop_.between(0s, 10s));
  }
}

Flow<> Backend::run_errands() {
  for (Instant next_contest; !site_.is_closing;) {
    if (loop_.now() >= next_contest) {
      next_contest = loop_.now() + 100s;
      flows_.start(counted(hold_contest()));
    }
    flows_.start(counted(send_gift()));
    switch (loop_.between(1, 11)) {
      case 1: flows_.start(counted(erase_player())); break;
      case 2:
      case 3: flows_.start(counted(end_or_erase_session())); break;
      case 4:
      case 5: flows_.start(counted(make_duel())); break;
      case 6: flows_.start(counted(resign_seat())); break;
      case 7:
      case 8: flows_.start(counted(upload_as_player())); break;
      default: flows_.start(counted(download_as_player()));
    }
    co_await sleep(loop_.between(1s, 15s));
  }
}

Flow<> Backend::counted(Flow<> errand) {
  ++errands_;
  co_await errand;
  --errands_;
}

// A second click must give the same duel.
Flow<> Backend::make_duel() {
  const Player& host = loop_.pick(players_);
  const Player& guest = loop_.pick(players_);
  if (&host == &guest || host.is_retired() || guest.is_retired()) co_return;
  Json body{{"game", "cards"},
            {"seed", "the backend's own"},
            {"players", Json::array({host.name(), guest.name()})},
            {"tags", {{"host", host.name()}}}};
  if (loop_.one_in(2)) body.update({{"clock", "correspondence"}, {"move_time", 9}});
  HttpRequest create = request("POST", "/admin/sessions", "", body.dump());
  create.headers.emplace_back("Idempotency-Key", site_.entropy.secret());
  std::string session;
  for (int click = 0; click < 2; ++click) {
    // The answer may be long in coming, and the request must not outlast an erasure.
    ++naming_[host.name()], ++naming_[guest.name()];
    const Answer answer = co_await insist(create);
    --naming_[host.name()], --naming_[guest.name()];
    if (answer.status != 201) co_return;
    const std::string id = Json::parse(answer.body)["session"];
    if (click == 1 && id != session) loop_.fail(id, "one Idempotency-Key has made two sessions");
    session = id;
  }
  site_.ledger.sessions[session].is_practice = false;
  site_.invitations.emplace_back(session, host.name());
  site_.invitations.emplace_back(session, guest.name());
}

// It asks twice, as after a crash of its own, and must be told the same.
Flow<> Backend::send_gift() {
  const std::string id = site_.ledger.any_session();
  if (id.empty()) co_return;
  Story& story = site_.ledger.sessions[id];
  if (!story.creation || story.creation->info.game != "cards") co_return;
  const std::string receipt = site_.entropy.secret();
  const Json body{{"seat", loop_.between(0, story.creation->seats - 1)},
                  {"action", {{"kind", "gift"}, {"receipt", receipt}}}};
  HttpRequest gift = request("POST", "/admin/sessions/" + id + "/actions", "", body.dump());
  gift.headers.emplace_back("Idempotency-Key", receipt);
  for (int times = 0; times < 2; ++times) {
    const Answer answer = co_await insist(gift);
    if (story.is_deleted || story.is_erased || story.is_damaged) co_return;
    if (answer.status != 200 && answer.status != 409)
      loop_.fail(id, "a gift is refused: " + answer.body);
    const std::string told = answer.status == 200 ? answer.body : "";
    if (story.gifts.emplace(receipt, told).first->second != told)
      loop_.fail(id, "one gift has had two answers");
  }
}

Flow<> Backend::resign_seat() {
  const std::string id = site_.ledger.any_session();
  if (id.empty()) co_return;
  const HttpRequest resign =
      request("POST", "/admin/sessions/" + id + "/resign", "", R"({"seat":0})");
  const Answer answer = co_await insist(resign);
  const Story& story = site_.ledger.sessions[id];
  if (answer.status != 200 && !story.is_erased && !story.is_damaged)
    loop_.fail(id, "the backend can't resign a seat: " + answer.body);
}

Flow<> Backend::hold_contest() {
  const std::string name = fmt::format("contest-{:02}", site_.ledger.contests.size());
  const std::chrono::seconds length(loop_.between(45, 120));
  ContestStory& contest = site_.ledger.contests[name];
  contest = {(loop_.unix_millis() / 1000 + length.count()) * 1000, loop_.between(1, 2)};
  Json terms{{"game", "match3"},
             {"closes_at", proto::time_text(contest.closes_at)},
             {"attempts", contest.attempts}};
  if (!loop_.one_in(3)) terms["game"] = "cards", terms["config"] = {{"answer", 4711}};
  if (loop_.one_in(2)) terms["away_limit"] = 10;
  const HttpRequest put = request("PUT", "/admin/contests/" + name, "", terms.dump());
  const Answer set = co_await insist(put);
  if (set.status != 200) loop_.fail(name, "its PUT is refused: " + set.body);

  co_await sleep(length - 5s);
  const HttpRequest get = request("GET", "/contests/" + name + "/leaderboard");
  while (!contest.final_values) {
    const Answer answer = co_await insist(get);
    const Json board = Json::parse(answer.body);
    if (board["final"] == true) {
      auto& values = contest.final_values.emplace();
      for (const Json& row : board["rows"]) values[row["player"]] = row["value"];
    }
    co_await sleep(loop_.between(100ms, 3s));
  }
}

Flow<> Backend::end_or_erase_session() {
  const std::string id = site_.ledger.any_session();
  if (id.empty()) co_return;
  const bool erases = loop_.one_in(3);
  const HttpRequest order = erases ? request("DELETE", "/admin/sessions/" + id)
                                   : request("POST", "/admin/sessions/" + id + "/end");
  const Answer answer = co_await insist(order);
  const Story& story = site_.ledger.sessions[id];
  const bool is_done =
      answer.status == 200 &&
      (erases ? site_.ledger.sessions[id].is_erased && !site_.database.read()->open(id)
              : Json::parse(answer.body)["state"] == "ended");
  if (!is_done && !story.is_erased && !story.is_damaged)
    loop_.fail(id, "the backend can't end or erase it: " + answer.body);
}

Flow<> Backend::download_as_player() {
  const std::string id = site_.ledger.any_session();
  if (id.empty()) co_return;
  HttpRequest get = request("GET", "/sessions/" + id + "/replay");
  get.headers = {{"Authorization", "Bearer " + access_token("a reader")}};
  const Answer answer = co_await insist(get);
  if (answer.status != 200) co_return;
  const bool has_ended =
      answer.body.find("\"result\":", answer.body.rfind("{\"type\":\"end\"")) != std::string::npos;
  if (site_.ledger.is_surely_open(site_.ledger.contest_of(id)) ||
      (!has_ended && site_.ledger.sessions[id].creation->info.secret_seed)) {
    loop_.fail(id, "a player may download it while it is secret");
  }
}

// Any solo recording that has ended stands for a device's. It is sent twice, and must be stored
// once.
Flow<> Backend::upload_as_player() {
  const std::string id = site_.ledger.any_session();
  const Player& player = loop_.pick(players_);
  if (id.empty() || player.is_retired()) co_return;
  ++naming_[player.name()];
  const HttpRequest get = request("GET", "/admin/sessions/" + id + "/replay");
  const Answer recording = co_await insist(get);
  const bool is_of_a_device = recording.status == 200 &&
                              recording.body.find(R"("result":{)") != std::string::npos &&
                              recording.body.find(R"("seats":1,)") != std::string::npos &&
                              recording.body.find("out_of_turn") == std::string::npos;
  HttpRequest upload = request("POST", "/me/sessions", "", recording.body);
  upload.headers = {{"Authorization", "Bearer " + access_token(player.name())}};
  std::string stored;
  for (int times = 0; times < 2 && is_of_a_device; ++times) {
    const Answer answer = co_await insist(upload);
    if (answer.status == 403 || answer.status == 429) break;
    if (answer.status > 201) {
      loop_.fail(id, "its upload is refused: " + answer.body);
      break;
    }
    const std::string session = Json::parse(answer.body)["session"];
    if (times == 1 && (session != stored || answer.status != 200))
      loop_.fail(session, "one upload is stored twice");
    stored = session;
    site_.ledger.sessions[stored].is_practice = true;
  }
  --naming_[player.name()];
}

// As the manual says: first their tokens are stopped.
Flow<> Backend::erase_player() {
  const auto is_active = [](const Player& player) { return !player.is_retired(); };
  Player& player = loop_.pick(players_);
  if (player.is_retired() || std::ranges::count_if(players_, is_active) < 2) co_return;
  player.retire();
  players_.emplace_back(site_, static_cast<int>(players_.size()));
  site_.ledger.retired_players.insert(player.name());
  loop_.trace("{} gets no more tokens", player.name());
  while (naming_[player.name()] > 0) co_await sleep(1s);
  co_await sleep(60s);
  const HttpRequest erase = request("DELETE", "/admin/players/" + player.name());
  const Answer answer = co_await insist(erase);
  if (answer.status != 200) loop_.fail(player.name(), "their erasure is refused: " + answer.body);
  site_.ledger.erased_players.insert(player.name());
}

}  // namespace gridstep::sim
