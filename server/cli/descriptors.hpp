#pragma once

#include <sys/resource.h>

namespace gridstep::cli {

/// The usual soft limit of 1,024 would be the limit on players.
inline void allow_all_descriptors() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace gridstep::cli
