#pragma once

#include <cstddef>

#include "server/access/public_keys.hpp"
#include "server/node/node_thread.hpp"
#include "server/ports/http_client.hpp"

namespace gridstep::server {

/// Fetches the keys of one of `keys.urls()`: at once, whenever they are stale, and when a token has
/// named an unknown one. It never ends.
Flow<> keep_keys_fetched(const NodeThread& thread, HttpClient& client, PublicKeys& keys,
                         std::size_t index);

}  // namespace gridstep::server
