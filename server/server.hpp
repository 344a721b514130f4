#pragma once

#include <functional>
#include <string>
#include <vector>

#include "proto/wire/catalog.hpp"
#include "server/access/access.hpp"
#include "server/node/webhooks.hpp"
#include "server/ports/limits.hpp"
#include "server/ports/shared_store.hpp"
#include "server/scripts/script_loader.hpp"

namespace gridstep::server {

struct ServerOptions {
  std::string host = "127.0.0.1";
  /// 0 for any free one.
  int port = 8080;
  /// In a cluster, HOST:PORT at which other nodes reach this one. Empty for where it listens.
  std::string advertise;
  int threads = 1;
  std::vector<std::string> allowed_origins;
  /// The recording that the page opens with, for `gridstep view`.
  std::string viewed_file;
  /// The folder that is served in place of the page, or empty.
  std::string www;
  std::vector<std::string> trusted_proxies;
  Access::Options access;
  /// Empty for no `/admin/`.
  std::string admin_key;
  WebhookOptions webhooks;
  /// The authorities that its own calls trust. Empty for the system's.
  std::string ca_file;
  /// 0 keeps every session.
  std::int64_t retention_seconds = 0;
  /// Null if no script was named. It loads them again on SIGHUP, or with `watches` as they change.
  ScriptLoader* scripts = nullptr;
  bool watches = false;
  Limits limits;
};

enum class Ending { signal, lease_lost };

/// Serves until SIGINT or SIGTERM. With a `SharedStore` it is a node of that store's cluster, and
/// also stops if it loses its lease. `on_listening` is given the address: `http://127.0.0.1:8080`.
Ending run_server(const ServerOptions& options, const proto::Catalog& catalog, Store& store,
                  const std::function<void(const std::string&)>& on_listening);

}  // namespace gridstep::server
