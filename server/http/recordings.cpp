#include "server/http/recordings.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <sstream>

#include "proto/recording/reader.hpp"
#include "server/replay/upload.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

unsigned status_of(const Refusal& refusal) {
  switch (refusal.code) {
    case ErrorCode::bad_token: return 401;
    case ErrorCode::not_allowed: return 403;
    case ErrorCode::unknown_session: return 404;
    case ErrorCode::rules_mismatch: return 409;
    case ErrorCode::rate_limited: return refusal.is_too_large ? 413 : 429;
    case ErrorCode::server_full: return 503;
    default: return 400;
  }
}

HttpResponse refusal_response(const Services& services, const Refusal& refusal) {
  services.metrics.count_refusal(name_of(refusal.code));
  HttpResponse response = error_response(status_of(refusal), refusal);
  if (refusal.code == ErrorCode::bad_token) response.headers = {{"WWW-Authenticate", "Bearer"}};
  return response;
}

// A link can't carry a header, so the token may be in the query too.
std::optional<std::string> access_token(const HttpRequest& request) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string authorization = request.header("Authorization").value_or("");
  if (!boost::istarts_with(authorization, scheme)) return request.parameter("auth");
  return authorization.substr(
      std::min(authorization.find_first_not_of(' ', scheme.size()), authorization.size()));
}

Asker asker_of(const Services& services, const HttpRequest& request,
               const std::shared_ptr<Exchange>& exchange) {
  return {request.address, [exchange] { return exchange->gone(); },
          [&services, exchange](const Refusal& refusal) {
            if (!exchange->gone()) exchange->respond(refusal_response(services, refusal));
          }};
}

}  // namespace

Admission admit_upload(const Services& services, const HttpRequest& request) try {
  services.access.admit(access_token(request), "");
  return {.most_body_bytes = services.limits.upload_bytes,
          .slot = services.uploads.take(request.address)};
} catch (const Refusal& refusal) {
  return {refusal_response(services, refusal)};
}

void run_upload(const Services& services, Scheduler& scheduler, HttpRequest request,
                const std::shared_ptr<Exchange>& exchange) try {
  const Grant grant = services.access.admit(access_token(request), "");
  const Asker asker = asker_of(services, request, exchange);
  start_upload(services, scheduler, std::move(request.body), grant, asker,
               [exchange](std::string json) { exchange->respond({.body = std::move(json)}); });
} catch (const Refusal& refusal) {
  exchange->respond(refusal_response(services, refusal));
}

std::optional<std::string> downloaded_session(std::string_view path) {
  constexpr std::string_view before = "/sessions/";
  constexpr std::string_view after = "/replay";
  if (!path.starts_with(before)) return std::nullopt;
  path.remove_prefix(before.size());
  if (!path.ends_with(after)) return std::nullopt;
  path.remove_suffix(after.size());
  return std::string(path);
}

void send_download(Router& router, const std::string& id, const HttpRequest& request,
                   const std::shared_ptr<Exchange>& exchange) try {
  router.services().access.admit(access_token(request), id);
  const std::optional<std::string> frames = request.parameter("frames");
  const auto take = [exchange, id, begun = false](std::string piece, std::size_t bytes,
                                                  Task more) mutable {
    if (std::exchange(begun, true)) {
      exchange->send_piece(std::move(piece), std::move(more));
      return;
    }
    // The id is one that the server made, or the download would have been refused.
    exchange->respond(
        {.content_type = "application/x-ndjson",
         .body = std::move(piece),
         .headers = {{"Content-Disposition", "attachment; filename=\"" + id + ".jsonl\""}},
         .whole_bytes = bytes},
        std::move(more));
  };
  router.download(id, frames == "1" || frames == "true" ? proto::Form::full : proto::Form::lean,
                  asker_of(router.services(), request, exchange), take);
} catch (const Refusal& refusal) {
  exchange->respond(refusal_response(router.services(), refusal));
}

HttpResponse viewed_recording(const std::string& file) try {
  std::ostringstream text;
  text << proto::open_recording(file).rdbuf();
  return {.content_type = "application/x-ndjson",
          .body = std::move(text).str(),
          .headers = {{"Cache-Control", "no-store"}}};
} catch (const proto::Unreadable& unreadable) {
  return error_response(404, {ErrorCode::bad_message, file + ": " + unreadable.what()});
}

}  // namespace gridstep::server
