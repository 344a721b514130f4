#include "server/http/routes.hpp"

#include "server/http/asking.hpp"
#include "server/http/monitoring.hpp"
#include "server/http/own_site.hpp"
#include "server/http/page.hpp"
#include "server/http/query.hpp"
#include "server/http/recordings.hpp"
#include "server/scripts/script_loader.hpp"

namespace gridstep::server {

using proto::ErrorCode;

std::string Routes::address_of(const HttpRequest& request, const std::string& peer) const {
  const std::optional<std::string> relayed =
      node_.cluster() ? request.header(relay_header) : std::nullopt;
  if (!relayed)
    return options_.addresses.client_of(peer, request.header("X-Forwarded-For").value_or(""));
  if (const std::optional<std::string> address = node_.cluster()->caller_in(*relayed))
    return *address;
  // It is for a node that had this address before, and would go round in circles here.
  throw proto::Refusal(ErrorCode::not_allowed, "the relay was meant for another node");
}

// The support page needs no key; its data does.
bool Routes::is_api(const HttpRequest& request) const {
  return Api::serves(request.path) && (request.path != "/admin/" || options_.admin_key.empty());
}

Admission Routes::admit(const HttpRequest& request) try {
  if (std::optional<HttpResponse> answer = options_.origins.screen(request))
    return {std::move(answer)};
  if (is_api(request)) return api_.admit(request);

  const bool upload = request.path == upload_path;
  if (const std::string method = upload ? "POST" : "GET"; request.method != method) {
    HttpResponse response = error_response(405, {ErrorCode::not_allowed, "use " + method});
    response.headers = {{"Allow", upload ? "POST" : "GET, HEAD"}};
    return {std::move(response)};
  }
  if (upload) return admit_upload(node_.services(), request, api_.has_key(request));
  const bool is_websocket = request.path == "/ws" && request.asks_for_websocket;
  // After the upgrade, it is too late to refuse a query that can't be read.
  if (is_websocket) parameter_in(request.query, "route");
  return {.most_body_bytes = node_.services().limits.message_bytes, .is_websocket = is_websocket};
} catch (const proto::Refusal& refusal) {
  return {error_response(status_of(refusal), refusal)};
}

void Routes::answer(HttpRequest request, const std::shared_ptr<Exchange>& exchange) {
  if (is_api(request)) {
    api_.answer(std::move(request), exchange);
  } else if (request.path == upload_path) {
    const bool is_backend = api_.has_key(request);
    run_upload(node_.services(), node_.scheduler(), std::move(request), exchange, is_backend);
  } else if (const std::optional<std::string> id = downloaded_session(request.path)) {
    send_download(node_, *id, request, exchange);
  } else if (std::optional<HttpResponse> response = answer_at_once(request)) {
    exchange->respond(*std::move(response));
  } else if (!GameFiles::serves(request.path) && options_.www.empty()) {
    send_found(request, exchange, page_file(request, node_.services()));
  } else {
    const Asker asker = asker_of(node_.services(), request, exchange);
    const Task find = [this, request, exchange] {
      try {
        send_found(request, exchange, find_file(request));
      } catch (const proto::Invalid& unknown) {
        exchange->respond(error_response(404, {ErrorCode::unknown_game, unknown.what()}));
      }
    };
    node_.scheduler().add_task(find, asker);
  }
}

// Beside a studio's own site, the libraries and the support page stay.
std::optional<StaticFile> Routes::find_file(const HttpRequest& request) {
  const std::string& path = request.path;
  std::optional<StaticFile> file;
  if (GameFiles::serves(path)) file = game_files_.find(request);
  if (file || options_.www.empty() || !path.starts_with('/')) return file;
  if (path != "/admin/") file = own_site_file(options_.www, path);
  const bool is_in_root = path.rfind('/') == 0;
  return file || is_in_root ? file : page_file(request, node_.services());
}

void Routes::send_found(const HttpRequest& request, const std::shared_ptr<Exchange>& exchange,
                        std::optional<StaticFile> file) {
  if (file) {
    send_file(node_, request, exchange, *std::move(file));
    return;
  }
  exchange->respond(error_response(
      404, {ErrorCode::bad_message, "there is no route " + proto::excerpt(request.path)}));
}

std::optional<HttpResponse> Routes::answer_at_once(const HttpRequest& request) const {
  const std::string& path = request.path;
  if (const std::string& file = options_.viewed_file; !file.empty()) {
    if (path == "/recording") return viewed_recording(file);
    if (path == "/" && request.query.empty())
      return HttpResponse{.status = 302, .headers = {{"Location", "?viewing#view=file"}}};
  }
  if (path == "/admin" && !options_.admin_key.empty())
    return HttpResponse{.status = 302, .headers = {{"Location", "admin/"}}};
  if (std::optional<HttpResponse> state =
          monitoring_response(request, api_.has_key(request), node_))
    return state;
  const ScriptLoader* const watched = node_.services().watched;
  if (path == "/games")
    return HttpResponse{.body =
                            proto::describe_games(node_.services().catalog, watched != nullptr)};
  if (path == "/watch" && watched)
    return HttpResponse{.body = watched->status(), .headers = {{"Cache-Control", "no-store"}}};
  if (path == "/ws")
    return error_response(426, {ErrorCode::not_allowed, "/ws is for WebSocket clients"});
  return std::nullopt;
}

std::shared_ptr<Conversation> Routes::converse(std::shared_ptr<Transport> transport,
                                               const HttpRequest& request, std::size_t home) {
  const bool is_service = request.address == service_address;
  return node_.router().connect(std::move(transport),
                                {.address = is_service ? "" : request.address,
                                 .route = parameter_in(request.query, "route").value_or(""),
                                 .home = home,
                                 .is_relayed = node_.cluster() && request.header(relay_header),
                                 .is_service = is_service});
}

}  // namespace gridstep::server
