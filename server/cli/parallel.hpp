#pragma once

#include <cstdint>
#include <functional>

namespace gridstep::cli {

/// Calls `work` with 0, 1, 2, … up to `count - 1`, on several threads. Once a call returns false or
/// throws, no further one starts, but all with a lower number finish. So the lowest number that
/// fails doesn't depend on the threads, and it is that one's exception that is thrown again.
void in_parallel(std::int64_t count, int threads, const std::function<bool(std::int64_t)>& work);

}  // namespace gridstep::cli
