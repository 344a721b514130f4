#pragma once

#include "proto/catalog.hpp"
#include "server/session/executor.hpp"
#include "server/session/limits.hpp"
#include "server/store/journal.hpp"

namespace gridstep::server {

/// What all of a server's threads share.
struct Services {
  const proto::Catalog& catalog;
  Store& store;
  Journal& journal;
  Workers& workers;
  Limits limits;
};

}  // namespace gridstep::server
