#pragma once

#include <string>
#include <vector>

#include "server/ports/http_client.hpp"

namespace gridstep::server {

class Node;

struct WebhookOptions {
  /// Empty for no webhooks.
  std::string url;
  /// Each signs every event.
  std::vector<std::string> keys;
};

/// Posts the entries of both feeds, in order, whenever this node leads. Call it before the node has
/// a session or a lease: on a store that has never had webhooks it finds where the feeds end, so as
/// to begin there. That may block, and throws a `StoreError`.
void start_webhooks(Node& node, HttpClient& client, const WebhookOptions& options);

}  // namespace gridstep::server
