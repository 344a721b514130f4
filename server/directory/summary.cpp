#include "server/directory/summary.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "proto/json/time_text.hpp"

namespace gridstep::server {
namespace {

using proto::OrderedJson;

constexpr std::array<std::string_view, 3> state_names{"waiting", "running", "ended"};

std::optional<std::string> signed_result(const Summary& summary, const std::string& result,
                                         bool contest_is_open, const Signer& signer) {
  if (!summary.hash || summary.info.header.empty() || !summary.origin.empty()) return std::nullopt;
  Outcome outcome{.session = summary.info.id,
                  .header = summary.info.header,
                  .secret_seed = summary.info.secret_seed,
                  .clock = name_of(summary.clock()),
                  .players = summary.players,
                  .bots = summary.bots,
                  .contest = summary.contest ? summary.contest->name : "",
                  .contest_is_open = contest_is_open,
                  .tick = summary.tick,
                  .hash = *summary.hash,
                  .result = result,
                  .tags = summary.tags};
  outcome.is_practice = summary.is_practice;
  outcome.is_from_device = summary.is_from_device;
  if (contest_is_open) outcome.secret_fields = summary.contest->secret_fields;
  return signer.sign(outcome);
}

}  // namespace

std::optional<SessionStatus> state_named(std::string_view name) {
  const auto* const found = std::ranges::find(state_names, name);
  if (found == state_names.end()) return std::nullopt;
  return static_cast<SessionStatus>(found - state_names.begin());
}

OrderedJson summary_json(const Summary& summary, const Signer& signer, std::int64_t now) {
  OrderedJson json{{"session", summary.info.id},
                   {"game", summary.info.game},
                   {"rules", summary.rules},
                   {"clock", name_of(summary.clock())},
                   {"state", state_names.at(static_cast<std::size_t>(summary.state))},
                   {"players", OrderedJson::array()},
                   {"bots", summary.bots}};
  for (const std::string& player : summary.players) {
    json["players"].push_back(player.empty() ? OrderedJson() : OrderedJson(player));
  }
  if (!summary.level.empty()) json["level"] = summary.level;
  if (summary.is_practice) json["practice"] = true;
  if (summary.is_from_device) json["device"] = true;
  if (summary.contest) json["contest"] = summary.contest->name;
  if (!summary.origin.empty()) json["from"] = OrderedJson::parse(summary.origin);
  if (!summary.tags.empty()) json["tags"] = OrderedJson::parse(summary.tags);
  if (summary.move_time > 0) json["move_time"] = summary.move_time;
  if (summary.turn) {
    json["turn"] = summary.turn->seats;
    json["deadline"] = proto::time_text(summary.turn->deadline);
  }
  json["created_at"] = proto::time_text(summary.info.created * 1000);
  if (summary.ended_at) json["ended_at"] = proto::time_text(*summary.ended_at * 1000);
  if (summary.result.empty()) return json;
  const bool contest_is_open = summary.contest && now < summary.contest->closes_at;
  const std::string result = contest_is_open ? without_concealed(summary.result) : summary.result;
  json["result"] = OrderedJson::parse(result);
  if (const auto signature = signed_result(summary, result, contest_is_open, signer))
    json["signed_result"] = *signature;
  return json;
}

std::string summary_text(const Summary& summary, const Signer& signer, std::int64_t now) {
  return proto::dump(summary_json(summary, signer, now));
}

Summary summary_from_log(LogReader log) {
  log.skim(Budget());
  const proto::Document header(log.info().header);
  Seats seats = log.summary().seats;
  seats.add_up_to(static_cast<int>(
      header.root()["seats"].integer(1, std::numeric_limits<std::int16_t>::max())));

  Summary summary{.info = log.info(),
                  .rules = header.root()["rules"].integer(1, proto::max_safe_integer)};
  summary.players = seats.players();
  if (std::ranges::all_of(seats, &SeatRecord::taken)) summary.state = SessionStatus::running;
  if (log.summary().ended()) {
    summary.state = SessionStatus::ended;
    summary.result = log.summary().last_hash.text;
  }
  return summary;
}

}  // namespace gridstep::server
