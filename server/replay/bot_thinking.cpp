#include "server/replay/bot_thinking.hpp"

#include <spdlog/spdlog.h>

#include <utility>

#include "server/replay/stored_job.hpp"

namespace gridstep::server {
namespace {

class Thinking final : public StoredJob {
 public:
  Thinking(const Services& services, const std::string& id, std::shared_ptr<BotPlayer> player,
           BotQuestion question, std::function<void(std::vector<BotAnswer>)> done)
      : StoredJob(services, id),
        player_(std::move(player)),
        question_(std::move(question)),
        done_(std::move(done)) {}

 private:
  Progress go_on(const Budget& budget) override {
    if (player_->needs_log(question_)) {
      if (!rebuild_) rebuild_.emplace(log(), services().catalog);
      if (!rebuild_->skip_to(question_.tick, budget)) return Progress::unfinished;
      SessionParts parts = std::move(*rebuild_).finish();
      player_->restart(std::move(parts.simulation), parts.commands);
      // The store has rejected one of the session's writes, so the log falls short.
      if (player_->needs_log(question_)) throw store_is_failing();
    }
    if (!player_->follow(question_, budget)) return Progress::unfinished;
    done_(player_->answer(question_, [this](const std::string& complaint) {
      spdlog::error("session {}: {}", id(), complaint);
    }));
    return Progress::done;
  }

  std::shared_ptr<BotPlayer> player_;
  BotQuestion question_;
  std::function<void(std::vector<BotAnswer>)> done_;
  std::optional<Rebuild> rebuild_;
};

}  // namespace

void start_thinking(const Services& services, Scheduler& scheduler, Session& session,
                    std::shared_ptr<BotPlayer> player, BotQuestion question, Asker asker,
                    std::function<void(std::vector<BotAnswer>)> done) {
  Scheduler::Terms terms{Scheduler::Urgency::brief, services.limits.replay_seconds};
  if (player->needs_log(question)) {
    terms.urgency = Scheduler::Urgency::rejoin;
    terms.after = session.checkpoint();
  }
  scheduler.add(std::make_unique<Thinking>(services, session.state().id(), std::move(player),
                                           std::move(question), std::move(done)),
                std::move(asker), terms);
}

}  // namespace gridstep::server
