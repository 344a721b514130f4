#pragma once

#include <filesystem>
#include <thread>

namespace gridstep::server::sqlite {

/// Until it is stopped, the thread moves SQLite's write-ahead log into the database every few
/// seconds. That waits for the disk, which would make ticks late if a commit had to do it.
std::jthread start_checkpointer(const std::filesystem::path& folder);

}  // namespace gridstep::server::sqlite
