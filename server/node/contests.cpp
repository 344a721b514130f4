#include "server/node/contests.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "core/playtest/bots.hpp"
#include "proto/json/fields_json.hpp"
#include "proto/recording/lines.hpp"
#include "server/access/creators_plan.hpp"
#include "server/directory/directory.hpp"
#include "server/scripts/stored_scripts.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Field;
using proto::Refusal;

// A script is pinned too, so loading the files again doesn't split the ranking.
const GameType& pinned_game(const Services& services, const Contest& contest) {
  const proto::Document terms(contest.terms);
  const std::string script = proto::script_in(contest.terms);
  recall_script(services.store, services.catalog, script);
  return services.catalog.exactly(contest.game, proto::read_rules(terms.root()).value(), script);
}

// How a short game by the bot ends. It shows the stats that are set only later.
Result trial_result(Header header) try {
  header.limits.ticks = std::min<Tick>(header.limits.ticks, 10 * 60 * ticks_per_second);
  return play_with_bot(header, header.game->has_best_action ? Bot::greedy : Bot::random).result;
} catch (const std::exception&) {
  return {};
}

// With a misspelt stat or reason, the attempts would be used up, and nobody would rank.
void require_rankable(const ContestRules& contest, const SessionParts& session) {
  std::set<std::string> stats;
  const auto add_stats = [&](const Values& values) {
    for (const auto& [name, value] : values) {
      if (std::holds_alternative<std::int64_t>(value.variant())) stats.insert(name.str());
    }
  };
  add_stats(session.simulation.snapshot().stats);
  if (stats.contains(contest.rank_by) && contest.counts.empty()) return;
  const Result trial = trial_result(session.header);
  add_stats(trial.stats);
  if (!stats.contains(contest.rank_by)) {
    throw proto::Invalid(fmt::format(
        "rank_by is {}, but the game's integer stats are: {}; one that it sets only later must be "
        "set in set_up too",
        proto::excerpt(contest.rank_by), fmt::join(stats, ", ")));
  }
  for (const Name known : {trial.reason, Name("resigned"), Name("stopped"), Name("abandoned")}) {
    for (const std::string& reason : contest.counts) {
      if (reason == known.view() || !boost::iequals(reason, known.view())) continue;
      throw proto::Invalid(fmt::format("counts has {}, but that reason is spelt \"{}\"",
                                       proto::excerpt(reason), known.view()));
    }
  }
}

// `known` is the contest that the body may be a repeat of.
std::string terms_of(const Services& services, const std::string& name, const Field& body,
                     const GameType& game, const Contest* known = nullptr) {
  // Time to reconnect, and too little to think in a game that doesn't wait.
  constexpr std::int64_t realtime_away_limit = 30;
  proto::Create request = proto::read_create(body, game);
  if (request.header.seats != 1) throw proto::Invalid("this game can't be played with one seat");

  ContestRules contest = ContestRules::read(name, body);
  contest.secret_fields = proto::secret_fields(game, request.header.config);
  // One that was stored with no limit keeps its terms.
  if (!contest.away_limit && game.about.pace == Pace::realtime &&
      (!known || known->rules.away_limit)) {
    contest.away_limit = realtime_away_limit;
  }
  proto::OrderedJson terms = contest.json();
  terms["attempts"] = body["attempts"].given() ? body["attempts"].integer(1, most_attempts) : 1;
  terms["game"] = game.about.name.view();
  terms["rules"] = game.about.rules;
  if (game.script) terms["script"] = game.script->digest;
  if (!request.header.level.empty()) terms["level"] = request.header.level;
  terms["config"] = proto::write_config(game, request.header.config);
  if (!known) {
    // Only the game knows which configs work.
    const NewSession trial =
        set_up("", {std::move(request)}, services.limits, services.time, services.entropy);
    require_rankable(contest, trial.parts);
  }
  return proto::dump(terms);
}

[[noreturn]] void refuse_contest(std::string_view cause) {
  throw Refusal(ErrorCode::rules_mismatch,
                fmt::format("this server can't play the contest: {}", cause));
}

bool repeats(const Services& services, const Contest& contest, const Field& body) try {
  const GameType& game = pinned_game(services, contest);
  return body["game"].text() == contest.game &&
         proto::read_rules(body).value_or(game.about.rules) == game.about.rules &&
         terms_of(services, contest.rules.name, body, game, &contest) == contest.terms;
} catch (const Refusal&) {
  return false;
} catch (const proto::Invalid&) {
  return false;
}

proto::Create request_of(const Contest& contest, const Services& services) try {
  // Its config is pinned, whatever has become of its level.
  proto::Json pinned = proto::parse_json(contest.terms);
  const std::string level = pinned.value("level", "");
  pinned.erase("level");
  const proto::Document terms(pinned.dump());
  proto::Create request = proto::read_create(terms.root(), pinned_game(services, contest));
  request.header.level = level;
  request.header.seed = contest.seed;
  return request;
} catch (const proto::Invalid& invalid) {
  refuse_contest(invalid.what());
} catch (const Refusal& refusal) {
  refuse_contest(refusal.what());
}

}  // namespace

SetContest read_contest(const Services& services, const std::string& name, const Field& body) try {
  if (!is_contest_name(name)) {
    throw proto::Invalid(
        "a contest's name has up to 64 letters, digits and _ . : -, and begins with a letter or "
        "digit");
  }
  body.allow_only({"game", "rules", "config", "level", "closes_at", "attempts", "rank_by", "order",
                   "counts", "away_limit"});
  const std::optional<Contest> known = find_contest(services.store, name);
  if (known && repeats(services, *known, body)) {
    return {name, known->terms, services.entropy.secret()};
  }
  return {name,
          terms_of(services, name, body,
                   proto::read_game(body, services.catalog, proto::read_rules(body))),
          services.entropy.secret()};
} catch (const proto::Invalid& invalid) {
  throw Refusal(ErrorCode::bad_message, invalid.what());
}

std::variant<std::string, Plan> enter_contest(const Services& services,
                                              const proto::Compete& request, const Grant& grant) {
  const std::optional<Contest> contest = find_contest(services.store, request.contest);
  if (!contest) {
    throw Refusal(ErrorCode::unknown_game,
                  "there is no contest " + proto::excerpt(request.contest));
  }
  proto::Create create = request_of(*contest, services);
  grant.require_as_pinned(create, services.catalog);
  create.retry_key = request.retry_key;
  // A client that enters by name need not know what kind of game it is.
  create.ahead = request.ahead && create.header.game->about.pace == Pace::turns;

  Directory directory(services.store);
  Plan plan = creators_plan(std::move(create), grant);
  plan.players_choices = {};
  if (std::optional<std::string> repeated = directory.holder_of(plan.names)) return *repeated;
  if (contest->is_closed || !contest->rules.is_open(services.time.unix_millis()))
    throw Refusal(ErrorCode::not_allowed, "the contest has closed");

  const auto [used, last, next_name] = attempts_of(services.store, *contest, grant.player());
  if (const auto summary = directory.find(last); summary && summary->state != SessionStatus::ended)
    return last;
  if (used >= contest->attempts) {
    throw Refusal(ErrorCode::not_allowed,
                  fmt::format("this player has used the contest's limit of {} attempt{}", used,
                              used == 1 ? "" : "s"));
  }
  plan.names.push_back(next_name);
  plan.contest = contest->rules;
  return plan;
}

}  // namespace gridstep::server
