#include "server/store/sqlite/folder_lock.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "server/store/store.hpp"

namespace gridstep::server {
namespace {

constexpr const char* lock_name = "server.lock";

struct flock whole_file() {
  struct flock lock{};
  lock.l_type = F_WRLCK;
  lock.l_whence = SEEK_SET;
  return lock;
}

[[noreturn]] void fail(const std::filesystem::path& folder, std::error_code error) {
  throw StoreError("can't use " + folder.string() + " for data: " + error.message());
}

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder) {
  std::error_code error;
  // It holds the secret seeds of running sessions.
  if (std::filesystem::create_directories(folder, error)) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  }
  if (error) fail(folder, error);

  descriptor_ = ::open((folder / lock_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644);
  if (descriptor_ < 0) fail(folder, {errno, std::generic_category()});
  struct flock lock = whole_file();
  if (::fcntl(descriptor_, F_OFD_SETLK, &lock) == 0) return;

  const int cause = errno;
  ::close(descriptor_);
  if (cause != EAGAIN && cause != EACCES) fail(folder, {cause, std::generic_category()});
  throw StoreError("another server is already using " + folder.string());
}

FolderLock::~FolderLock() {
  ::close(descriptor_);
}

bool FolderLock::is_held(const std::filesystem::path& folder) {
  const int descriptor = ::open((folder / lock_name).c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  struct flock lock = whole_file();
  const bool held = ::fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
  ::close(descriptor);
  return held;
}

}  // namespace gridstep::server
