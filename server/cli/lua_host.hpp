#pragma once

#include "proto/wire/catalog.hpp"

namespace gridstep::cli {

/// As `OwnCommands::allow_scripts`.
void allow_lua(proto::Catalog& catalog, std::size_t bytes);

}  // namespace gridstep::cli
