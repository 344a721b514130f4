#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/directory/directory.hpp"
#include "server/http/api_routes.hpp"
#include "server/http/query.hpp"

namespace gridstep::server::api {
namespace {

using namespace std::chrono_literals;
using proto::OrderedJson;

constexpr int longest_wait = 60;

// Summaries as a JSON list. A signed result has the whole config, so a page is bounded in bytes
// too.
class Page {
 public:
  explicit Page(const Services& services) : services_(services) {}

  Directory::Visit adder() {
    return [this](const Summary& summary) {
      constexpr std::size_t most_bytes = std::size_t{1} << 20U;
      items_.push_back(summary_json(summary, services_.access, services_.time.unix_millis()));
      bytes_ += proto::dump(items_.back()).size();
      return bytes_ < most_bytes;
    };
  }

  bool empty() const { return items_.empty(); }

  std::string text(const char* name, const std::optional<std::string>& next) const {
    return proto::dump({{name, items_}, {"next", next ? OrderedJson(*next) : OrderedJson()}});
  }

 private:
  const Services& services_;
  OrderedJson items_ = OrderedJson::array();
  std::size_t bytes_ = 0;
};

std::optional<SessionStatus> state_in(const Query& query) {
  const std::string name = query.text("state");
  if (name.empty()) return std::nullopt;
  if (const std::optional<SessionStatus> state = state_named(name)) return state;
  throw proto::Refusal(proto::ErrorCode::bad_message,
                       "state must be waiting, running or ended, not " + proto::excerpt(name));
}

bool wants_practice(const Query& query) {
  const std::string answer = query.text("practice");
  if (answer.empty() || answer == "true" || answer == "false") return answer == "true";
  throw proto::Refusal(proto::ErrorCode::bad_message,
                       "practice must be true or false, not " + proto::excerpt(answer));
}

void send_sessions(const ApiCallPtr& call, const Query& query, Directory::Filter filter) {
  call->work(
      [call, filter = std::move(filter), after = query.text("after"), limit = query.limit()] {
        Page page(call->services());
        const auto next =
            Directory(call->services().store).sessions(filter, after, limit, page.adder());
        call->answer(page.text("sessions", next));
      });
}

bool wants_their_turn(const Query& query) {
  const std::string answer = query.text("turn");
  if (answer.empty() || answer == "mine") return !answer.empty();
  throw proto::Refusal(proto::ErrorCode::bad_message,
                       "turn must be mine, not " + proto::excerpt(answer));
}

struct FeedPage {
  std::string text;
  bool is_empty = false;
};

// An entry may be committed by any node, so waiting for one is asking again.
void follow(const ApiCallPtr& call, const std::function<FeedPage()>& read, Instant deadline) {
  call->work([=] {
    FeedPage page = read();
    if (page.is_empty && call->services().time.now() < deadline && call->node.ready()) {
      call->exchange->after(100ms, [=] { follow(call, read, deadline); });
    } else {
      call->answer(std::move(page.text));
    }
  });
}

Instant end_of_wait(const ApiCall& call, const Query& query) {
  return call.services().time.now() +
         std::chrono::seconds(query.number("wait", 0, longest_wait, 0));
}

}  // namespace

void list_sessions(const ApiCallPtr& call) {
  const Query query(call->request.query,
                    {"player", "game", "state", "tag", "turn", "limit", "after"});
  const Directory::Filter filter{query.player("player"), query.text("game"), state_in(query),
                                 query.text("tag"), wants_their_turn(query)};
  if (parameter_in(call->request.query, "tag") && filter.tag.find(':') == std::string::npos)
    throw proto::Refusal(proto::ErrorCode::bad_message, "tag must be NAME:VALUE");
  if (filter.is_their_turn && filter.player.empty())
    throw proto::Refusal(proto::ErrorCode::bad_message, "turn=mine needs a player");
  send_sessions(call, query, filter);
}

void list_own_sessions(const ApiCallPtr& call) {
  const Query query(call->request.query, {"game", "state", "turn", "limit", "after", "auth"});
  const Grant& grant = call->grant;
  grant.require_player();
  std::string game = query.text("game");
  if (!game.empty()) grant.require(game);
  send_sessions(call, query,
                {grant.player(), grant.only_game().value_or(game), state_in(query), "",
                 wants_their_turn(query)});
}

void list_results(const ApiCallPtr& call) {
  const Query query(call->request.query, {"after", "limit", "wait", "practice"});
  const auto read = [&services = call->services(), after = query.text("after"),
                     limit = query.limit(), with_practice = wants_practice(query)] {
    Page page(services);
    const std::string next =
        Directory(services.store).results(after, limit, with_practice, page.adder());
    return FeedPage{page.text("results", next), page.empty()};
  };
  follow(call, read, end_of_wait(*call, query));
}

void list_turns(const ApiCallPtr& call) {
  const Query query(call->request.query, {"after", "limit", "wait"});
  const auto read = [&services = call->services(), after = query.text("after"),
                     limit = query.limit()] {
    std::vector<Directory::BegunTurn> turns;
    const std::string next = Directory(services.store).turns(after, limit, turns);
    OrderedJson page{{"turns", OrderedJson::array()}, {"next", next}};
    for (const Directory::BegunTurn& turn : turns) page["turns"].push_back(turn.json());
    return FeedPage{proto::dump(page), turns.empty()};
  };
  follow(call, read, end_of_wait(*call, query));
}

}  // namespace gridstep::server::api
