#include "server/http/api.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/access/tokens.hpp"
#include "server/http/api_routes.hpp"
#include "server/http/asking.hpp"
#include "server/http/query.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

enum class Body { none, fields, recording };

struct Route {
  const char* method;
  /// A `*` stands for the subject.
  const char* path;
  void (*answer)(const ApiCallPtr&);
  Body body = Body::none;
};

constexpr std::array routes{
    Route{"POST", "/admin/sessions", api::create_session, Body::fields},
    Route{"GET", "/admin/sessions", api::list_sessions},
    Route{"GET", "/admin/sessions/*", api::show_session},
    Route{"DELETE", "/admin/sessions/*", api::erase_session},
    Route{"GET", "/admin/sessions/*/replay", api::send_recording},
    Route{"POST", "/admin/sessions/*/end", api::end_session},
    Route{"POST", "/admin/sessions/*/actions", api::play_action, Body::fields},
    Route{"POST", "/admin/sessions/*/resign", api::resign_seat, Body::fields},
    Route{"DELETE", "/admin/players/*", api::erase_player},
    Route{"GET", "/admin/players/*/levels", api::list_levels},
    Route{"GET", "/admin/results", api::list_results},
    Route{"GET", "/admin/turns", api::list_turns},
    Route{"PUT", "/admin/contests/*", api::put_contest, Body::fields},
    Route{"GET", "/me/sessions", api::list_own_sessions},
    Route{"POST", "/me/sessions", api::upload_session, Body::recording},
    Route{"GET", "/me/levels", api::list_own_levels},
    Route{"GET", "/rooms/*", api::show_room},
    Route{"GET", "/contests/*", api::show_contest},
    Route{"GET", "/contests/*/leaderboard", api::show_leaderboard},
};

// The subject, still encoded, if the path is the route's.
std::optional<std::string> subject_in(const std::string& path, const Route& route) {
  std::string subject;
  const auto fits = [&](const std::string& given, const std::string& wanted) {
    if (wanted == "*") subject = given;
    return wanted == "*" ? !given.empty() : given == wanted;
  };
  if (!std::ranges::equal(segments_of(path), segments_of(route.path), fits)) return std::nullopt;
  return subject;
}

Flow<> refusing(ApiCallPtr call, Flow<> flow) {
  try {
    co_await flow;
  } catch (const Refusal& refusal) {
    call->refuse(refusal);
  }
}

// A field that is ignored would let the caller believe that it has had an effect.
void require_no_fields(const ApiCall& call) try {
  if (call.request.body.find_first_not_of(" \t\r\n") == std::string::npos) return;
  const proto::Document body = call.body();
  const std::vector<std::string> fields = body.root().keys();
  if (fields.empty()) return;
  throw proto::Invalid("there is no field " + proto::excerpt(fields.front()) +
                       "; this route takes none");
} catch (const proto::Invalid& invalid) {
  throw Refusal(ErrorCode::bad_message, invalid.what());
}

}  // namespace

void ApiCall::work(Task task, WriteId after) const {
  node.scheduler().add_task(std::move(task), asker_of(services(), request, exchange),
                            Scheduler::Urgency::brief, after);
}

void start(const ApiCallPtr& call, Flow<> flow) {
  call->node.flows().start(refusing(call, std::move(flow)));
}

void ApiCall::answer(std::string json, unsigned status) const {
  exchange->respond({.status = status,
                     .body = std::move(json) + "\n",
                     .headers = {{"Cache-Control", "no-store"}}});
}

void ApiCall::refuse(const Refusal& refusal) const {
  exchange->respond(refusal_response(services(), refusal));
}

proto::Document ApiCall::body() const try {
  proto::Document body(request.body, services().limits.json_depth);
  if (body.root().type() != proto::Field::Type::object)
    body.root("the body").refuse("a JSON object");
  return body;
} catch (const proto::Invalid& invalid) {
  throw Refusal(ErrorCode::bad_message, invalid.what());
}

Api::Api(Node& node, const std::string& admin_key)
    : node_(node),
      key_hash_(admin_key.empty() ? "" : hash_token(admin_key)),
      leaderboards_(node.services().store) {}

bool Api::serves(std::string_view path) {
  return path.starts_with("/admin/") || path.starts_with("/me/") ||
         path.starts_with("/contests/") || path.starts_with("/rooms/");
}

Admission Api::admit(const HttpRequest& request) const try {
  const Refusal no_route(ErrorCode::bad_message,
                         "there is no route " + proto::excerpt(request.path));
  if (key_hash_.empty() && request.path.starts_with("/admin/"))
    return {error_response(404, no_route)};
  const Grant grant = grant_of(request);
  const Services& services = node_.services();

  std::vector<std::string_view> methods;
  for (const Route& route : routes) {
    if (!subject_in(request.path, route)) continue;
    methods.emplace_back(route.method);
    if (route.method != request.method || route.body != Body::recording) continue;
    grant.require_uploads();
    return {.most_body_bytes = services.limits.upload_bytes,
            .slot = services.uploads.take(request.address)};
  }
  if (methods.empty()) return {error_response(404, no_route)};
  if (std::ranges::find(methods, request.method) == methods.end()) {
    HttpResponse response = error_response(
        405, {ErrorCode::not_allowed, fmt::format("use {}", fmt::join(methods, " or "))});
    response.headers = {{"Allow", fmt::to_string(fmt::join(methods, ", "))}};
    return {std::move(response)};
  }
  return {.most_body_bytes = services.limits.message_bytes};
} catch (const Refusal& refusal) {
  return {refusal_response(node_.services(), refusal)};
}

void Api::answer(HttpRequest request, const std::shared_ptr<Exchange>& exchange) {
  const auto call = std::make_shared<ApiCall>(node_, leaderboards_, std::move(request), exchange);
  try {
    call->grant = grant_of(call->request);
    if (!node_.services().journal.healthy()) throw store_is_failing();
    for (const Route& route : routes) {
      const std::optional<std::string> subject = subject_in(call->request.path, route);
      if (!subject || route.method != call->request.method) continue;
      call->subject = decode_segment(*subject);
      if (route.body == Body::none) require_no_fields(*call);
      route.answer(call);
      return;
    }
  } catch (const Refusal& refusal) {
    call->refuse(refusal);
  }
}

bool Api::has_key(const HttpRequest& request) const {
  return same_hash(hash_token(bearer_of(request).value_or("")), key_hash_);
}

Grant Api::grant_of(const HttpRequest& request) const {
  if (has_key(request) && !request.path.starts_with("/me/")) return {};
  if (request.path.starts_with("/admin/")) {
    throw Refusal(ErrorCode::bad_token,
                  "this route needs the admin key, as Authorization: Bearer KEY");
  }
  const Access& access = node_.services().access;
  if (!access.needs_tokens() && !request.path.starts_with("/rooms/")) {
    throw Refusal(ErrorCode::bad_token,
                  "this route is for players, and this server takes no access tokens");
  }
  return access.admit(access_token(request));
}

}  // namespace gridstep::server
