#pragma once

#include <memory>
#include <string>

#include "server/store/postgres/pool.hpp"
#include "server/store/store.hpp"

namespace gridstep::server::postgres {

/// Null if there is no such session. Each page is one query.
std::unique_ptr<StoredLog> open_log(Pool& database, const std::string& id);

}  // namespace gridstep::server::postgres
