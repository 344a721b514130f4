#include <utility>

#include "server/directory/directory.hpp"
#include "server/directory/progress.hpp"
#include "server/http/api_routes.hpp"
#include "server/http/asking.hpp"
#include "server/http/query.hpp"
#include "server/replay/device_upload.hpp"

namespace gridstep::server::api {
namespace {

class CountingLevels final : public Job {
 public:
  CountingLevels(ApiCallPtr call, const std::string& player, std::string game)
      : call_(std::move(call)), progress_(call_->services().store, player, std::move(game)) {}

  Progress work(const Budget& budget) override {
    while (progress_.count_more()) {
      if (budget.spent()) return Progress::unfinished;
    }
    call_->answer(progress_.text());
    return Progress::done;
  }

 private:
  ApiCallPtr call_;
  LevelProgress progress_;
};

void send_levels(const ApiCallPtr& call, const std::string& player, const Query& query) {
  std::string game = query.text("game");
  if (game.empty())
    throw proto::Refusal(proto::ErrorCode::bad_message, "give the game, as ?game=NAME");
  call->grant.require(game);
  call->node.scheduler().add(std::make_unique<CountingLevels>(call, player, std::move(game)),
                             asker_of(call->services(), call->request, call->exchange),
                             {Scheduler::Urgency::brief, call->services().limits.replay_seconds});
}

proto::Clock clock_in(const Query& query) {
  const std::string name = query.text("clock");
  if (name.empty() || name == "realtime") return proto::Clock::realtime;
  if (name == "lockstep") return proto::Clock::lockstep;
  throw proto::Refusal(proto::ErrorCode::bad_message,
                       "clock must be realtime or lockstep, not " + proto::excerpt(name));
}

Flow<> store_upload(ApiCallPtr call, DeviceUpload upload) {
  const NodeThread& thread = call->node.thread();
  const Services& services = thread.services;
  Asker asker = asker_of(services, call->request, call->exchange);
  asker.player = call->grant.player();
  const Node::Placement placement{services.shares.payer(asker.address, asker.player)};
  co_await thread.enter();
  Plan plan = co_await await_reply<Plan>(thread.executor, [&](Reply<Plan> reply) {
    asker.refuse = reply.refuser();
    start_device_upload(services, thread.scheduler, std::move(upload), std::move(asker), reply);
  });
  const Node::Created created = co_await call->node.create(std::move(plan), placement);
  co_await thread.enter();
  const std::optional<Summary> summary =
      co_await thread.on_worker([&] { return Directory(services.store).find(created.id); });
  if (!summary) throw proto::Refusal(proto::ErrorCode::not_allowed, "this session has been erased");
  call->answer(summary_text(*summary, services.access, services.time.unix_millis()),
               created.is_new ? 201 : 200);
}

}  // namespace

void list_own_levels(const ApiCallPtr& call) {
  call->grant.require_player();
  send_levels(call, call->grant.player(), Query(call->request.query, {"game", "auth"}));
}

void list_levels(const ApiCallPtr& call) {
  send_levels(call, call->subject, Query(call->request.query, {"game"}));
}

void upload_session(const ApiCallPtr& call) {
  const Query query(call->request.query, {"clock", "auth"});
  start(call, store_upload(call, {call->request.body, clock_in(query), call->grant}));
}

}  // namespace gridstep::server::api
