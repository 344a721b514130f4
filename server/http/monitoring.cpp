#include "server/http/monitoring.hpp"

#include <algorithm>
#include <array>

#include "server/net/addresses.hpp"

namespace gridstep::server {
namespace {

// A proxy is on the private network too, and passes on requests from anywhere.
bool is_from_private_network(const HttpRequest& request) {
  constexpr std::array proxy_headers{
      "Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP"};
  const auto is_given = [&](const char* name) { return request.header(name).has_value(); };
  return Addresses::is_private(request.peer) && std::ranges::none_of(proxy_headers, is_given);
}

}  // namespace

std::optional<HttpResponse> monitoring_response(const HttpRequest& request, bool has_admin_key,
                                                Node& node) {
  const std::string& path = request.path;
  const Services& services = node.services();
  const bool store_works = services.journal.healthy();
  if (path == "/healthz") return HttpResponse{200, "text/plain", "ok\n"};
  if (path == "/readyz") {
    if (services.access.awaits_keys())
      return HttpResponse{503, "text/plain", "fetching the login service's keys\n"};
    if (node.ready()) return HttpResponse{200, "text/plain", "ready\n"};
    const bool store_answers = store_works && (!node.cluster() || node.cluster()->in_touch());
    return HttpResponse{503, "text/plain",
                        store_answers ? "shutting down\n" : "the store is failing\n"};
  }
  if (path != "/metrics") return std::nullopt;
  if (!has_admin_key && !is_from_private_network(request)) {
    return error_response(403, {proto::ErrorCode::not_allowed,
                                "from a public address or through a proxy, /metrics needs the "
                                "admin key, as Authorization: Bearer KEY"});
  }
  return HttpResponse{
      200, "text/plain; version=0.0.4",
      services.metrics.text({services.sessions.taken(), services.connections.taken(), store_works,
                             services.relays.taken(), services.tickets.taken(),
                             services.shares.memory_in_use()})};
}

}  // namespace gridstep::server
