#include "server/http/monitoring.hpp"

namespace gridstep::server {

std::optional<HttpResponse> monitoring_response(std::string_view path, Router& router,
                                                const Peers* peers) {
  const Services& services = router.services();
  const bool store_works = services.journal.healthy();
  if (path == "/healthz") return HttpResponse{200, "text/plain", "ok\n"};
  if (path == "/readyz") {
    if (router.ready()) return HttpResponse{200, "text/plain", "ready\n"};
    const bool store_answers = store_works && (!peers || peers->in_touch());
    return HttpResponse{503, "text/plain",
                        store_answers ? "shutting down\n" : "the store is failing\n"};
  }
  if (path != "/metrics") return std::nullopt;
  return HttpResponse{
      200, "text/plain; version=0.0.4",
      services.metrics.text({services.sessions.taken(), services.connections.taken(), store_works,
                             peers ? peers->relayed() : 0, services.tickets.taken()})};
}

}  // namespace gridstep::server
