#pragma once

#include <string>

namespace gridstep::server::postgres {

/// Creates the schema `gridstep`, or brings it up to date. Any number of nodes may do so at once.
void migrate(const std::string& url);

/// Throws a `StoreError` unless this program can read the schema as it is.
void check_schema(const std::string& url);

}  // namespace gridstep::server::postgres
