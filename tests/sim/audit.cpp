#include "sim/audit.hpp"

#include <nlohmann/json.hpp>

#include "proto/json/time_text.hpp"
#include "proto/wire/frame_text.hpp"
#include "server/access/tokens.hpp"
#include "server/replay/rebuild.hpp"

namespace gridstep::sim {
namespace {

using server::Entry;

class Broken : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Arguments>
void require(bool holds, fmt::format_string<Arguments...> otherwise, Arguments&&... arguments) {
  if (!holds) throw Broken(fmt::format(otherwise, std::forward<Arguments>(arguments)...));
}

// Runs one session again, with each of its visits following in its own view.
class SessionAudit {
 public:
  SessionAudit(const Site& site, const Story& story, server::Store& store, const std::string& id)
      : story_(story),
        log_(store, id),
        rebuild_(log_, site.catalog, [this](const Entry& entry) { note_command(entry); }) {}

  server::LogSummary run() {
    std::multimap<Tick, const Visit*> coming;
    for (const Visit& visit : story_.visits) coming.emplace(visit.from, &visit);
    for (const auto& [tick, visit] : coming) {
      follow_to(tick);
      if (simulation().tick() == tick) {
        const std::string truth = proto::snapshot_text(simulation().snapshot_for(visit->viewer));
        require(visit->snapshot == truth,
                "{} was sent the snapshot\n  {}\nbut their view was\n  {}", visit->player,
                visit->snapshot, truth);
      }
      present_.emplace_back(visit, 0);
    }
    follow_to(never);
    // One that was deleted while it ran went on for a moment without its log.
    if (log_.summary().ended() || !story_.is_deleted) {
      check_end();
      check_gifts();
    }
    check_seats();
    return log_.summary();
  }

 private:
  const Simulation& simulation() const { return rebuild_.simulation(); }

  void note_command(const Entry& entry) {
    const proto::Document line(entry.text);
    if (!line.root()["seq"].given()) return;
    const Seq seq = line.root()["seq"].integer(-proto::max_safe_integer, proto::max_safe_integer);
    require(logged_.emplace(entry.seat, seq).second, "input {} is logged twice", seq);
    if (seq > 0) return;
    const std::string receipt = line.root()["action"]["receipt"].text();
    require(gifts_.try_emplace(receipt, entry.seat, seq).second, "gift {} is logged twice",
            receipt);
  }

  void check_gifts() const {
    for (const auto& [receipt, answer] : story_.gifts) {
      const auto found = gifts_.find(receipt);
      require(answer.empty() == (found == gifts_.end()), "gift {} is {} the log", receipt,
              answer.empty() ? "refused, and in" : "answered, and not in");
      if (answer.empty()) continue;
      const BackendOutcome outcome =
          simulation().backend_outcome(found->second.first, found->second.second).value();
      const proto::Json told = proto::parse_json(answer);
      require(told["tick"] == outcome.tick && told.value("reason", "") == outcome.rejection.view(),
              "gift {} came out otherwise than {}", receipt, answer);
    }
  }

  void follow_to(Tick limit) {
    while (const Frame* frame = rebuild_.next(limit, Budget())) {
      for (const InputStatus& input : frame->inputs) {
        require(input.repeat || input.status == Status::held ||
                    decided_.emplace(input.seat, input.seq).second,
                "input {} has two outcomes", input.seq);
      }
      for (auto& [visit, seen] : present_) {
        const Frame* own = simulation().frame_for(visit->viewer, *frame);
        if (!own || (seen == visit->frames.size() && visit->ended.empty())) continue;
        const std::string truth = proto::frame_text(*own);
        require(seen < visit->frames.size(), "{} was never sent\n  {}", visit->player, truth);
        require(visit->frames[seen] == truth, "{} was sent\n  {}\nbut their view had\n  {}",
                visit->player, visit->frames[seen], truth);
        ++seen;
      }
    }
  }

  void check_end() const {
    const std::optional<Result>& result = simulation().result();
    require(result && log_.summary().ended(), "it has not ended");
    require(result->reason != "fault", "its rules have faulted");
    for (const auto& [visit, seen] : present_) {
      require(visit->from <= simulation().tick(), "{} saw a tick that it never had", visit->player);
      require(seen == visit->frames.size(), "{} was sent a frame that is lost", visit->player);
      if (visit->ended.empty()) continue;
      const proto::Json ended = proto::parse_json(visit->ended);
      require(ended["tick"] == simulation().tick() &&
                  ended["hash"] == proto::hash_text(simulation().hash_for(visit->viewer)) &&
                  ended["result"]["reason"] == result->reason.view(),
              "{} was told of another end: {}", visit->player, visit->ended);
    }
    for (const auto& input : story_.inputs) {
      require(logged_.contains(input), "input {} of seat {} was taken, and is lost", input.second,
              input.first);
    }
  }

  void check_seats() const {
    std::set<std::string> players;
    for (const server::SeatRecord& seat : log_.summary().seats) {
      require(seat.player.empty() || players.insert(seat.player).second, "{} has two seats",
              seat.player);
      require(!seat.is_bot || !seat.resigned, "its bot has resigned");
    }
    std::map<Seat, std::string> holders;
    std::map<std::string, Seat> seats;
    for (const Visit& visit : story_.visits) {
      // A free seat of a session that has ended is nobody's.
      if (!visit.viewer || (!visit.ended.empty() && visit.frames.empty()) ||
          visit.from == simulation().tick()) {
        continue;
      }
      require(holders.emplace(*visit.viewer, visit.player).first->second == visit.player &&
                  seats.emplace(visit.player, *visit.viewer).first->second == *visit.viewer,
              "{} got seat {}, which is not theirs", visit.player, *visit.viewer);
    }
  }

  const Story& story_;
  server::LogReader log_;
  std::set<std::pair<Seat, Seq>> logged_;
  std::set<std::pair<Seat, Seq>> decided_;
  std::map<std::string, std::pair<Seat, Seq>> gifts_;
  server::Rebuild rebuild_;
  /// Each visit that has begun, and how many of its frames have been compared.
  std::vector<std::pair<const Visit*, std::size_t>> present_;
};

// A deadline that strikes is followed by a later one for the same turn.
void audit_turns(const Story& story, server::LogReader log, const server::LogSummary& whole) {
  std::map<std::pair<std::int64_t, Seat>, std::string> begun;
  server::Turn last{.number = -1};
  while (!log.done()) {
    const Entry* const entry = log.next();
    if (!entry || entry->kind != Entry::Kind::turn) continue;
    const server::Turn turn = server::Turn::read(*entry);
    const bool is_struck = turn.number == last.number && turn.deadline != last.deadline;
    require(!is_struck || turn.deadline - 1000 * whole.terms.move_time >= last.deadline,
            "a deadline has struck early, or twice");
    for (const Seat seat : turn.seats) {
      if (std::ranges::count(whole.seats.bots(), seat) == 0)
        begun.try_emplace({turn.number, seat}, proto::time_text(turn.deadline));
    }
    last = turn;
  }
  std::multiset<std::pair<Seat, std::string>> expected;
  for (const auto& [key, deadline] : begun) expected.emplace(key.second, deadline);
  require(story.is_erased ? std::ranges::includes(expected, story.fed_turns)
                          : expected == story.fed_turns,
          "{} turns began, and the feed has {} or others", expected.size(), story.fed_turns.size());
}

struct Entrant {
  int attempts = 0;
  std::optional<std::int64_t> best;
  bool has_lost_one = false;
};
/// By contest and player.
using Entrants = std::map<std::pair<std::string, std::string>, Entrant>;

void note_attempt(const Story& story, const server::LogSummary& log, Entrants& entrants) {
  const server::Creation& creation = *story.creation;
  const auto named = std::ranges::find(creation.entries, Entry::Kind::player, &Entry::kind);
  Entrant& entrant = entrants[{creation.contest->name, named->text}];
  ++entrant.attempts;
  entrant.has_lost_one = entrant.has_lost_one || story.is_erased || !log.ended();
  if (!log.ended()) return;
  const std::int64_t score = proto::parse_json(log.last_hash.text)["stats"]["score"];
  entrant.best = std::max(entrant.best.value_or(score), score);
}

void audit_session(Site& site, const std::string& id, const Story& story, Entrants& entrants) {
  Ledger& ledger = site.ledger;
  server::Store* const store = ledger.log_store(id);
  const int in_whole_feed = ledger.in_whole_feed[id];
  const int in_feed = ledger.in_feed[id];
  require(in_whole_feed <= 1 && in_feed <= 1, "the feed has its result more than once");
  if (!store) {
    require(story.is_erased || (story.visits.empty() && in_whole_feed == 0),
            "clients were in it, and it is lost");
    return;
  }
  const server::LogSummary log = SessionAudit(site, story, *store, id).run();
  audit_turns(story, server::LogReader(*store, id), log);
  const bool is_practice = log.terms.is_practice;
  require(story.is_practice.value_or(is_practice) == is_practice, "it is{} practice",
          is_practice ? "" : " not");
  require(!is_practice || in_feed == 0, "it is practice, and in the feed");
  require(story.is_erased || (in_whole_feed == 1 && (is_practice || in_feed == 1)),
          "the feed lacks its result");
  if (story.creation->contest) note_attempt(story, log, entrants);
}

void audit_contest(const Ledger& ledger, const std::string& name, const ContestStory& contest,
                   Entrants& entrants) {
  for (const std::string& player : contest.exhausted) {
    require(entrants[{name, player}].attempts == contest.attempts ||
                ledger.retired_players.contains(player),
            "{} was refused with an attempt left", player);
  }
  for (const auto& [key, entrant] : entrants) {
    const auto& [its_contest, player] = key;
    if (its_contest != name) continue;
    require(entrant.attempts <= contest.attempts, "{} had {} attempts", player, entrant.attempts);
    require(contest.final_values.has_value(), "its leaderboard never became final");
    if (entrant.has_lost_one || ledger.retired_players.contains(player)) continue;
    const auto row = contest.final_values->find(player);
    require(row != contest.final_values->end() && row->second == entrant.best,
            "the final leaderboard lacks the best attempt of {}", player);
  }
}

// Whether an erased session's entry was read before it went is a matter of chance.
void audit_webhooks(Site& site, const std::string& type) {
  const auto without_erased = [&](std::vector<FeedEntry> entries) {
    std::erase_if(entries, [&](const FeedEntry& entry) {
      return site.ledger.sessions[entry.session].is_erased;
    });
    return entries;
  };
  const std::vector<FeedEntry> fed = without_erased(site.ledger.feeds[type]);
  const std::vector<FeedEntry> posted = without_erased(site.receiver.accepted[type]);
  require(fed == posted, "its feed has {} entries and {} were posted, of which the first {} agree",
          fed.size(), posted.size(), std::ranges::mismatch(fed, posted).in1 - fed.begin());
}

void audit_idleness(Machine& machine) {
  require(machine.life() != nullptr, "it is down");
  server::Node& node = machine.life()->node();
  const server::Services& services = node.services();
  require(services.sessions.taken() == 0, "it still has sessions in memory");
  require(services.shares.memory_in_use() == 0, "it still counts memory");
  require(services.tickets.taken() == 0, "it still has players in its queue");
  require(services.relays.taken() == 0, "it still relays");
  require(node.router().connections() == 0, "it still has connections");
}

template <class Check>
void check(Site& site, const std::string& subject, Check work) try {
  if (!site.loop.has_failed()) work();
} catch (const std::exception& error) {
  site.loop.fail(subject, error.what());
}

}  // namespace

void audit(Site& site) {
  const Ledger& ledger = site.ledger;
  Entrants entrants;
  for (const auto& session : ledger.sessions) {
    check(site, session.first,
          [&] { audit_session(site, session.first, session.second, entrants); });
  }
  for (const auto& contest : ledger.contests) {
    check(site, contest.first,
          [&] { audit_contest(ledger, contest.first, contest.second, entrants); });
  }
  for (const char* type : {"session.ended", "turn.started"}) {
    if (!site.options.webhooks.url.empty()) check(site, type, [&] { audit_webhooks(site, type); });
  }
  for (const std::string& player : ledger.erased_players) {
    check(site, player,
          [&] { require(!site.database.holds_text(player), "the erased name is in the store"); });
  }
  for (Machine& machine : site.machines)
    check(site, machine.name, [&] { audit_idleness(machine); });
}

void require_sealed(Site& site, const std::string& session, const proto::Json& message) {
  if (!site.ledger.is_surely_open(site.ledger.contest_of(session))) return;
  check(site, session, [&] {
    const std::string token = message.value("signed_result", "..");
    const std::size_t start = token.find('.') + 1;
    const std::string claims =
        server::from_base64url(token.substr(start, token.rfind('.') - start));
    for (const char* secret : {"\"seed\"", "\"riddle\"", "\"answer\""}) {
      require((message.dump() + claims).find(secret) == std::string::npos,
              "its {} is shown while its contest is open", secret);
    }
    require(claims.find("\"hash\"") == std::string::npos,
            "its true hash is signed while its contest is open");
  });
}

}  // namespace gridstep::sim
