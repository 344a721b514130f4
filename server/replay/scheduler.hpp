#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "server/services/executor.hpp"

namespace gridstep::server {

/// Threads that yield the processor to those that run ticks.
class WorkerPool final : public Workers {
 public:
  WorkerPool(int threads, std::size_t max_waiting);

  bool try_run(Task task) override;
  /// Finishes the running tasks and drops the waiting ones.
  void stop();

 private:
  void work(const std::stop_token& stop);

  std::size_t max_waiting_;
  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::deque<Task> waiting_;
  std::vector<std::jthread> threads_;
};

}  // namespace gridstep::server
