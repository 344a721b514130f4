#include "server/replay/scheduler.hpp"

#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>

#include <utility>

namespace gridstep::server {

WorkerPool::WorkerPool(int threads, std::size_t max_waiting) : max_waiting_(max_waiting) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }
}

bool WorkerPool::try_run(Task task) {
  const std::lock_guard lock(mutex_);
  if (waiting_.size() >= max_waiting_) return false;
  waiting_.push_back(std::move(task));
  has_work_.notify_one();
  return true;
}

void WorkerPool::stop() {
  threads_.clear();
  std::deque<Task> dropped;
  const std::lock_guard lock(mutex_);
  max_waiting_ = 0;
  dropped.swap(waiting_);
}

void WorkerPool::work(const std::stop_token& stop) {
  constexpr int niceness = 5;  // On Linux each thread has its own.
  ::setpriority(PRIO_PROCESS, static_cast<id_t>(::gettid()), niceness);

  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    if (!has_work_.wait(lock, stop, [this] { return !waiting_.empty(); })) return;
    const Task task = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    try {
      task();
    } catch (const std::exception& error) {
      spdlog::error("a background task failed: {}", error.what());
    }
  }
}

}  // namespace gridstep::server
