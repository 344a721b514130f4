#pragma once

#include <filesystem>
#include <memory>

#include "server/store/store.hpp"

namespace gridstep::server {

/// For a server: creates what is missing, and refuses a folder that another server uses.
std::unique_ptr<Store> open_sqlite_store(const std::filesystem::path& folder);

/// For reading only, whether or not a server runs.
std::unique_ptr<Store> read_sqlite_store(const std::filesystem::path& folder);

}  // namespace gridstep::server
