#include "server/replay/play_on.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "proto/recording/lines.hpp"
#include "server/access/creators_plan.hpp"
#include "server/access/tokens.hpp"
#include "server/host/prefix_run.hpp"
#include "server/replay/reloading.hpp"
#include "server/replay/stored_job.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

class PlayingOn final : public StoredJob {
 public:
  PlayingOn(const Services& services, proto::PlayOn request, Grant grant,
            std::function<void(Plan)> done)
      : StoredJob(services, request.session),
        request_(std::move(request)),
        grant_(std::move(grant)),
        done_(std::move(done)) {}

  std::size_t memory() const override {
    return run_.playback() ? run_.playback()->simulation().memory() : 0;
  }

 private:
  Progress go_on(const Budget& budget) override try {
    if (!run_.playback()) {
      if (!request_.recording.empty()) {
        run_.read_recording(services().catalog);
      } else if (!read_log(budget)) {
        return Progress::unfinished;
      }
      if (request_.reloads) reload();
      grant_.require(*run_.header().game);
      run_.begin();
    }
    Playback& playback = *run_.playback();
    if (check_ && !playback.skip_to(check_->tick, budget)) return Progress::unfinished;
    if (const auto check = std::exchange(check_, {});
        check && check->hash != playback.simulation().hash()) {
      throw Refusal(ErrorCode::rules_mismatch,
                    fmt::format("this server's rules give something else by tick {}", check->tick));
    }
    if (!playback.skip_to(never, budget)) return Progress::unfinished;
    Plan plan = request_.reloads ? same_seats() : creators_plan(request_.create, grant_);
    plan.shows_seed_to_player = !request_.reloads && services().access.needs_tokens();
    plan.prefix = run_.finish();
    done_(std::move(plan));
    return Progress::done;
  } catch (const proto::Invalid& invalid) {
    throw Refusal(ErrorCode::bad_message, invalid.what());
  }

  bool read_log(const Budget& budget) {
    if (!run_.header().game) {
      if (!log().skim(budget)) return false;
      admit();
      log().rewind();
    }
    while (!log().done() && !budget.spent()) {
      const Entry* entry = log().next();
      if (!entry || entry->tick > request_.tick) continue;
      if (entry->kind == Entry::Kind::command)
        run_.add(std::get<Command>(proto::read_line(entry->text, run_.header())),
                 entry->text.size());
      if (entry->kind == Entry::Kind::check && !request_.reloads)
        check_ = {entry->tick, static_cast<Hash>(entry->number)};
    }
    return log().done();
  }

  void admit() {
    const LogSummary& summary = log().summary();
    if (!request_.reloads || summary.terms.attempt)
      require_no_secret(summary, services().time.unix_millis());
    grant_.require(log().info().game);
    run_.header() = header_of(log(), services().catalog);
    if (request_.reloads) {
      request_.tick = std::min(request_.tick, summary.settled);
    } else {
      run_.require_within(summary.settled, summary.ended() || summary.is_closed);
    }
  }

  void reload() {
    const GameType& game = services().catalog.latest(log().info().game);
    const Scenario old = run_.take_scenario();
    Scenario reloaded =
        reloaded_scenario(old, reloaded_header(old.header, game, services().limits.session));
    request_.tick = reloaded.last_tick;
    run_.header() = std::move(reloaded.header);
    for (Command& command : reloaded.commands) run_.add(std::move(command), 0);
  }

  // Its name leads every page that had the old session open to the same new one.
  Plan same_seats() {
    const LogSummary& old = log().summary();
    const Header& header = run_.header();
    Plan plan{.request = request_.create,
              .names = {fmt::format("reload:{}:{}", request_.session,
                                    hash_token(proto::header_line(header)))},
              .has_creator = true};
    plan.request.secret_seed = log().info().secret_seed;
    plan.request.clock = old.terms.clock;
    plan.request.move_time = old.terms.move_time;
    plan.request.turn_timeout = old.terms.turn_timeout;
    plan.request.ahead = old.terms.ahead && header.game->about.pace == Pace::turns;
    plan.request.bots = static_cast<int>(old.seats.bots().size());
    for (const SeatRecord& seat : old.seats) plan.holders.push_back({seat.player, seat.proofs});
    return plan;
  }

  proto::PlayOn request_;
  Grant grant_;
  std::function<void(Plan)> done_;
  PrefixRun run_{request_, services().limits};
  /// The last that the log has up to the tick.
  std::optional<proto::CheckLine> check_;
};

}  // namespace

void start_play_on(const Services& services, Scheduler& scheduler, proto::PlayOn request,
                   Grant grant, WriteId after, Asker asker, std::function<void(Plan)> done) {
  const int seconds =
      request.session.empty() ? services.limits.upload_seconds : services.limits.replay_seconds;
  scheduler.add(
      std::make_unique<PlayingOn>(services, std::move(request), std::move(grant), std::move(done)),
      std::move(asker), {Scheduler::Urgency::rejoin, seconds, after});
}

}  // namespace gridstep::server
