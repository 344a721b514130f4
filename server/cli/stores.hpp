#pragma once

#include <memory>
#include <string>

#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

namespace gridstep::cli {

/// The database of `--store` if there is one, and otherwise the folder of `--data`.
inline std::unique_ptr<server::Store> read_store(const std::string& url, const std::string& data) {
  return url.empty() ? server::read_sqlite_store(data) : server::read_postgres_store(url);
}

}  // namespace gridstep::cli
