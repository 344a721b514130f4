#include "server/node/contests.hpp"
#include <nlohmann/json.hpp>
#include "proto/json/fields_json.hpp"
#include "server/directory/directory.hpp"
#include "server/http/api_routes.hpp"
#include "server/http/query.hpp"

namespace gridstep::server::api {
namespace {

using proto::ErrorCode;
using proto::OrderedJson;

void with_contest(const ApiCallPtr& call, std::function<void(const Contest&)> use,
                  WriteId after = 0) {
  const auto task = [call, use = std::move(use)] {
    const std::optional<Contest> contest = find_contest(call->services().store, call->subject);
    if (!contest) {
      call->exchange->respond(error_response(
          404, {ErrorCode::unknown_game, "there is no contest " + proto::excerpt(call->subject)}));
      return;
    }
    call->grant.require(contest->game);
    use(*contest);
  };
  call->work(task, after);
}

OrderedJson contest_json(const Contest& contest) {
  OrderedJson json = OrderedJson::parse(contest.terms);
  json.erase("secret_fields");
  proto::erase_fields(json["config"], contest.rules.secret_fields);
  json["entrants"] = contest.entrants;
  return json;
}

// One that is under way can still be played, so it counts as left.
std::int64_t attempts_left(Store& store, const Contest& contest, const std::string& player) {
  const auto [used, last, next_name] = attempts_of(store, contest, player);
  const std::optional<Summary> latest = Directory(store).find(last);
  return contest.attempts - used + (latest && latest->state != SessionStatus::ended ? 1 : 0);
}

struct WantedRows {
  /// At most one of these two is given.
  std::string around;
  std::string after;
  int limit = 0;
};

bool conceals_value(const ApiCall& call, const Contest& contest, const std::string& session) {
  const std::optional<Summary> summary = Directory(call.services().store).find(session);
  return !summary || !OrderedJson::parse(without_concealed(summary->result))["stats"].contains(
                         contest.rules.rank_by);
}

// The contest is read before its rows, so they are whole if it says that they are final.
void send_leaderboard(const ApiCall& call, const Contest& contest, const WantedRows& wanted) {
  const std::int64_t now = call.services().time.unix_millis();
  const Leaderboards::Page page =
      wanted.around.empty() ? call.leaderboards.page(contest, wanted.after, wanted.limit, now)
                            : call.leaderboards.around(contest, wanted.around, wanted.limit, now);
  OrderedJson json{{"rows", OrderedJson::array()},
                   {"entrants", contest.entrants},
                   {"final", contest.is_final},
                   {"next", page.next ? OrderedJson(*page.next) : OrderedJson()}};
  const bool is_concealed = !call.is_backend() && contest.rules.is_open(now) &&
                            !page.rows.empty() &&
                            conceals_value(call, contest, page.rows.front().session);
  for (const Leaderboards::Row& row : page.rows) {
    json["rows"].push_back(
        {{"rank", row.rank},
         {"player", row.player},
         {"value", is_concealed ? OrderedJson() : OrderedJson(contest.rules.turned(row.key[0]))},
         {"session", row.session}});
  }
  call.answer(proto::dump(json));
}

}  // namespace

void put_contest(const ApiCallPtr& call) {
  const Query none(call->request.query, {});
  call->work([call] {
    const proto::Document body = call->body();
    const SetContest wanted = read_contest(call->services(), call->subject, body.root());
    const auto answer = [call, terms = wanted.terms](const Contest& contest) {
      if (contest.terms == terms) {
        call->answer(proto::dump(contest_json(contest)));
      } else {
        call->exchange->respond(error_response(
            409, {ErrorCode::not_allowed, "the contest has entrants, so its terms can't change"}));
      }
    };
    with_contest(call, answer, call->services().journal.append(wanted));
  });
}

void show_contest(const ApiCallPtr& call) {
  const Query known(call->request.query, {"auth"});
  with_contest(call, [call](const Contest& contest) {
    OrderedJson json = contest_json(contest);
    if (const std::string& player = call->grant.player(); !player.empty())
      json["attempts_left"] = attempts_left(call->services().store, contest, player);
    call->answer(proto::dump(json));
  });
}

void show_leaderboard(const ApiCallPtr& call) {
  const Query query(call->request.query, {"limit", "around", "after", "auth"});
  const WantedRows wanted{query.player("around"), query.text("after"), query.limit()};
  if (!wanted.around.empty() && !wanted.after.empty()) {
    throw proto::Refusal(ErrorCode::bad_message, "give around or after, but not both");
  }
  const auto send = [call, wanted](const Contest& contest) {
    send_leaderboard(*call, contest, wanted);
  };
  with_contest(call, [call, send](const Contest& contest) {
    if (contest.is_closed || contest.rules.is_open(call->services().time.unix_millis())) {
      send(contest);
    } else {
      // Until this is committed, a node whose clock is behind may still begin an attempt.
      const CloseContest close{contest.rules.name, contest.seed};
      with_contest(call, send, call->services().journal.append(close));
    }
  });
}

}  // namespace gridstep::server::api
