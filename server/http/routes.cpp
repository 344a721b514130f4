#include "server/http/routes.hpp"

#include <string_view>

#include "proto/wire/replies.hpp"
#include "server/http/page.hpp"
#include "server/http/viewer.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

unsigned status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_token: return 401;
    case ErrorCode::not_allowed: return 403;
    case ErrorCode::unknown_session: return 404;
    case ErrorCode::rules_mismatch: return 409;
    case ErrorCode::rate_limited: return 413;
    case ErrorCode::server_full: return 503;
    default: return 400;
  }
}

// A link can't carry a header, so the token may be in the query too.
std::optional<std::string> access_token(const HttpRequest& request) {
  constexpr std::string_view scheme = "Bearer ";
  if (request.authorization.starts_with(scheme)) return request.authorization.substr(scheme.size());
  return query_parameter(request.query, "auth");
}

HttpResponse refusal_response(const Services& services, const Refusal& refusal) {
  services.metrics.count_refusal(name_of(refusal.code));
  HttpResponse response = error_response(status_of(refusal.code), refusal);
  if (refusal.code == ErrorCode::bad_token) response.headers = {{"WWW-Authenticate", "Bearer"}};
  return response;
}

HttpResponse readiness(Router& router) {
  if (router.ready()) return {.content_type = "text/plain", .body = "ready\n"};
  const bool store_works = router.services().journal.healthy();
  return {503, "text/plain", store_works ? "shutting down\n" : "the store is failing\n"};
}

HttpResponse metrics(const Services& services) {
  return {.content_type = "text/plain; version=0.0.4",
          .body = services.metrics.text({services.sessions.taken(), services.connections.taken(),
                                         services.journal.healthy(),
                                         services.peers ? services.peers->relayed() : 0})};
}

// The ID in /sessions/ID/replay.
std::optional<std::string> replay_id(std::string_view path) {
  constexpr std::string_view before = "/sessions/";
  constexpr std::string_view after = "/replay";
  if (!path.starts_with(before)) return std::nullopt;
  path.remove_prefix(before.size());
  if (!path.ends_with(after)) return std::nullopt;
  path.remove_suffix(after.size());
  return std::string(path);
}

void send_replay(Router& router, const std::string& id, const HttpRequest& request,
                 const Respond& respond) {
  const Services& services = router.services();
  try {
    services.access.admit(access_token(request), id);
  } catch (const Refusal& refusal) {
    respond(refusal_response(services, refusal));
    return;
  }
  const std::optional<std::string> frames = query_parameter(request.query, "frames");
  const bool full = frames == "1" || frames == "true";
  router.download(id, full ? proto::Form::full : proto::Form::lean,
                  [&services, id, respond](Download download) {
                    if (const auto* refusal = std::get_if<Refusal>(&download)) {
                      respond(refusal_response(services, *refusal));
                      return;
                    }
                    // The id is one that the server made, or the download would have been refused.
                    respond({.content_type = "application/x-ndjson",
                             .body = std::get<std::string>(std::move(download)),
                             .headers = {{"Content-Disposition",
                                          "attachment; filename=\"" + id + ".jsonl\""}}});
                  });
}

}  // namespace

void route(Router& router, Viewer& viewer, HttpRequest request, const Respond& respond) {
  const bool upload = request.path == upload_path;
  if (const std::string method = upload ? "POST" : "GET"; request.method != method) {
    HttpResponse response = error_response(405, {ErrorCode::not_allowed, "use " + method});
    response.headers = {{"Allow", upload ? "POST" : "GET, HEAD"}};
    respond(std::move(response));
  } else if (upload) {
    viewer.run(std::move(request.body), respond);
  } else if (viewer.has_file() && request.path == "/recording") {
    respond(viewer.file());
  } else if (viewer.has_file() && request.path == "/" && request.query.empty()) {
    respond({.status = 302, .headers = {{"Location", "?viewing#view=file"}}});
  } else if (std::optional<HttpResponse> page = page_response(request.path)) {
    respond(std::move(*page));
  } else if (request.path == "/healthz") {
    respond({.content_type = "text/plain", .body = "ok\n"});
  } else if (request.path == "/readyz") {
    respond(readiness(router));
  } else if (request.path == "/metrics") {
    respond(metrics(router.services()));
  } else if (request.path == "/games") {
    respond({.body = proto::describe_games(router.services().catalog)});
  } else if (const std::optional<std::string> id = replay_id(request.path)) {
    send_replay(router, *id, request, respond);
  } else if (request.path == "/ws") {
    respond(error_response(426, {ErrorCode::not_allowed, "/ws is for WebSocket clients"}));
  } else {
    respond(error_response(
        404, {ErrorCode::bad_message, "there is no route " + proto::excerpt(request.path)}));
  }
}

std::optional<std::string> query_parameter(const std::string& query, const std::string& name) {
  const std::size_t at = ("&" + query).find("&" + name + "=");
  if (at == std::string::npos) return std::nullopt;
  const std::size_t start = at + name.size() + 1;
  return query.substr(start, query.find('&', start) - start);
}

HttpResponse error_response(unsigned status, const Refusal& refusal) {
  return {.status = status, .body = proto::error_text(refusal) + "\n"};
}

}  // namespace gridstep::server
