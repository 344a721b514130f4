#include "server/net/routes.hpp"

#include <string_view>

#include "proto/replies.hpp"
#include "server/net/page.hpp"
#include "server/net/viewer.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

unsigned status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::not_allowed: return 403;
    case ErrorCode::unknown_session: return 404;
    case ErrorCode::rules_mismatch: return 409;
    case ErrorCode::rate_limited: return 413;
    case ErrorCode::server_full: return 503;
    default: return 400;
  }
}

bool has_parameter(const std::string& query, const std::string& parameter) {
  return ("&" + query + "&").find("&" + parameter + "&") != std::string::npos;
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

void send_replay(Lobby& lobby, const std::string& id, const std::string& query,
                 const Respond& respond) {
  const bool full = has_parameter(query, "frames=1") || has_parameter(query, "frames=true");
  lobby.download(
      id, full ? proto::Form::full : proto::Form::lean, [id, respond](Download download) {
        if (const auto* refusal = std::get_if<Refusal>(&download)) {
          respond(error_response(status_of(refusal->code), *refusal));
          return;
        }
        // The id is one that the server made, or the download would have been refused.
        respond(
            {.content_type = "application/x-ndjson",
             .body = std::get<std::string>(std::move(download)),
             .headers = {{"Content-Disposition", "attachment; filename=\"" + id + ".jsonl\""}}});
      });
}

}  // namespace

void route(Lobby& lobby, Viewer& viewer, HttpRequest request, const Respond& respond) {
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
  } else if (request.path == "/games") {
    respond({.body = proto::describe_games(lobby.services().catalog)});
  } else if (const std::optional<std::string> id = replay_id(request.path)) {
    send_replay(lobby, *id, request.query, respond);
  } else if (request.path == "/ws") {
    respond(error_response(426, {ErrorCode::not_allowed, "/ws is for WebSocket clients"}));
  } else {
    respond(error_response(
        404, {ErrorCode::bad_message, "there is no route " + proto::excerpt(request.path)}));
  }
}

HttpResponse error_response(unsigned status, const Refusal& refusal) {
  return {.status = status, .body = proto::error_text(refusal) + "\n"};
}

}  // namespace gridstep::server
