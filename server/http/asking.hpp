#pragma once

#include "server/net/site.hpp"
#include "server/replay/scheduler.hpp"

// What all routes do with a request.
namespace gridstep::server {

/// It is counted in the metrics.
HttpResponse refusal_response(const Services& services, const proto::Refusal& refusal);

/// What follows `Authorization: Bearer`.
std::optional<std::string> bearer_of(const HttpRequest& request);
std::optional<std::string> access_token(const HttpRequest& request);

Asker asker_of(const Services& services, const HttpRequest& request,
               const std::shared_ptr<Exchange>& exchange);

}  // namespace gridstep::server
