#include "proto/json/json_text.hpp"
#include "server/http/api_routes.hpp"
#include "server/http/query.hpp"

namespace gridstep::server::api {
namespace {

Flow<> count_waiting(ApiCallPtr call, AdminCommand command) {
  const AdminAnswer answer = co_await call->node.command({}, command);
  call->answer(proto::ObjectText().number("waiting", answer.waiting).finish());
}

}  // namespace

void show_room(const ApiCallPtr& call) try {
  const Query known(call->request.query, {"auth"});
  start(call, count_waiting(call, {.kind = AdminCommand::Kind::count,
                                   .key = proto::room_key(call->subject)}));
} catch (const proto::Invalid& invalid) {
  throw proto::Refusal(proto::ErrorCode::bad_message, invalid.what());
}

}  // namespace gridstep::server::api
