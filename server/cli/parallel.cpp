#include "server/cli/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace gridstep::cli {

void in_parallel(std::int64_t count, int threads, const std::function<bool(std::int64_t)>& work) {
  std::atomic<std::int64_t> next = 0;
  std::atomic<bool> stopped = false;
  std::mutex mutex;
  std::map<std::int64_t, std::exception_ptr> stops;

  const auto stop_at = [&](std::int64_t number, const std::exception_ptr& error) {
    stopped = true;
    const std::scoped_lock lock(mutex);
    stops[number] = error;
  };
  const auto take_turns = [&] {
    while (!stopped) {
      const std::int64_t number = next++;
      if (number >= count) return;
      try {
        if (!work(number)) stop_at(number, nullptr);
      } catch (...) {
        stop_at(number, std::current_exception());
      }
    }
  };
  {
    std::vector<std::jthread> team(
        static_cast<std::size_t>(std::min<std::int64_t>(threads, count)));
    for (std::jthread& thread : team) thread = std::jthread(take_turns);
  }
  if (!stops.empty() && stops.begin()->second) std::rethrow_exception(stops.begin()->second);
}

}  // namespace gridstep::cli
