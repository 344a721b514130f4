#pragma once

#include <filesystem>

namespace gridstep::server {

/// Keeps a second server out of a data folder. The system lifts it when the process ends, however
/// that happens.
class FolderLock {
 public:
  /// Creates the folder, for its owner alone, if it is missing. Throws a `StoreError`.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  /// Looks without taking the lock, so it can't get in a starting server's way.
  static bool is_held(const std::filesystem::path& folder);

 private:
  int descriptor_ = -1;
};

}  // namespace gridstep::server
