#pragma once

#include <optional>

#include "proto/wire/catalog.hpp"
#include "server/ports/store.hpp"

// The store keeps every script that a server has offered, by its digest.
namespace gridstep::server {

/// These two may block, and throw a `StoreError`.
std::optional<ScriptFiles> stored_script(Store& store, const std::string& digest);
/// Has the catalog remember it, if only the store has it. Throws `Invalid` if it can't be loaded.
void recall_script(Store& store, const proto::Catalog& catalog, const std::string& digest);

}  // namespace gridstep::server
