#pragma once

#include <cstdint>
#include <filesystem>

#include "server/store/sqlite/database.hpp"

namespace gridstep::server::sqlite {

/// Opens the folder's database. Both refuse a schema that is newer than this program's.
Database open_for_writing(const std::filesystem::path& folder, bool survives_power_loss);
Database open_for_reading(const std::filesystem::path& folder);

}  // namespace gridstep::server::sqlite
