#pragma once

#include <cstdint>
#include <filesystem>

namespace gridstep::server {

/// Writes one moment of the data `folder` as the new data folder `copy`, whether or not a server
/// runs. `copy` appears whole and on disk, or not at all. Returns how many sessions it holds.
std::int64_t back_up_sqlite_store(const std::filesystem::path& folder,
                                  const std::filesystem::path& copy);

}  // namespace gridstep::server
