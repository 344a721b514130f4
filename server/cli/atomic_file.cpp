#include "server/cli/atomic_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace gridstep::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& file) {
  throw std::system_error(errno, std::generic_category(), "can't write " + file.string());
}

void write_to(const fs::path& target, const fs::path& name,
              const std::function<void(std::ostream&)>& write) {
  std::ofstream out(target, std::ios::binary);
  if (!out) fail(name);
  write(out);
  out.close();
  if (!out) fail(name);
}

bool reaches_disk(const fs::path& file) {
  const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool synced = ::fsync(descriptor) == 0;
  ::close(descriptor);
  return synced;
}

}  // namespace

void write_atomically(const fs::path& file, const std::function<void(std::ostream&)>& write) {
  const fs::file_status status = fs::status(file);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    write_to(file, file, write);  // A device or a pipe is not ours to replace.
    return;
  }

  const fs::path target = fs::weakly_canonical(file);
  const fs::path draft = target.string() + "." + std::to_string(::gettid()) + ".tmp";
  try {
    write_to(draft, file, write);
    if (!reaches_disk(draft)) fail(file);
    if (fs::exists(status)) fs::permissions(draft, status.permissions());
    fs::rename(draft, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

}  // namespace gridstep::cli
