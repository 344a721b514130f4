#pragma once

#include <cstdint>

namespace gridstep::server {

/// Has a signal handler call `interrupt(target)` on this thread within a millisecond, and then once
/// in each, until the next call gives another target or null. So the target is never touched from
/// another thread, nor after that call.
///
/// Gives how often the thread's timer has gone off, or -1 if it can't have one.
std::int64_t watch_this_thread(void (*interrupt)(void*), void* target);

}  // namespace gridstep::server
