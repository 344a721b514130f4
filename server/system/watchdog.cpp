#include "server/system/watchdog.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>

namespace gridstep::server {
namespace {

// It is ignored by default, debuggers pass it on, and no socket of ours asks for it.
constexpr int alarm_signal = SIGURG;

// ThreadSanitizer holds a signal back until the thread calls the C library, which a loop may not.
#ifdef __SANITIZE_THREAD__
constexpr bool signals_are_prompt = false;
#else
constexpr bool signals_are_prompt = true;
#endif

// A timer that is set only while there is a target, so an idle thread is woken once at most.
class Watchdog {
 public:
  Watchdog() {
    static const bool has_handler = signals_are_prompt && install_handler();
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = alarm_signal;
    event._sigev_un._tid = ::gettid();
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, alarm_signal);
    works_ = has_handler && ::pthread_sigmask(SIG_UNBLOCK, &signals, nullptr) == 0 &&
             ::timer_create(CLOCK_MONOTONIC, &event, &timer_) == 0;
    if (works_) of_this_thread = this;
  }
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog() {
    of_this_thread = nullptr;
    if (works_) ::timer_delete(timer_);
  }

  std::int64_t watch(void (*interrupt)(void*), void* target) {
    if (!works_) return -1;
    // Only this thread's handler reads them, so the compiler's order is all that matters.
    std::atomic_signal_fence(std::memory_order_seq_cst);
    interrupt_.store(interrupt, std::memory_order_relaxed);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    target_.store(target, std::memory_order_relaxed);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    if (target && !is_set_) set_timer();
    return alarms_;
  }

 private:
  static bool install_handler() {
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) {
      const int error = errno;
      if (Watchdog* const watchdog = of_this_thread) watchdog->go_off();
      errno = error;
    };
    action.sa_flags = SA_RESTART;
    return ::sigaction(alarm_signal, &action, nullptr) == 0;
  }

  void set_timer() {
    constexpr itimerspec once{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_nsec = 1'000'000}};
    is_set_ = true;
    ::timer_settime(timer_, 0, &once, nullptr);
  }

  void go_off() {
    ++alarms_;
    is_set_ = false;
    void* const target = target_;
    if (!target) return;
    interrupt_.load()(target);
    set_timer();
  }

  static inline constinit thread_local std::atomic<Watchdog*> of_this_thread = nullptr;

  timer_t timer_{};
  bool works_ = false;
  std::atomic<bool> is_set_ = false;
  std::atomic<void (*)(void*)> interrupt_ = nullptr;
  std::atomic<void*> target_ = nullptr;
  std::atomic<std::int64_t> alarms_ = 0;
};

}  // namespace

std::int64_t watch_this_thread(void (*interrupt)(void*), void* target) {
  thread_local Watchdog watchdog;
  return watchdog.watch(interrupt, target);
}

}  // namespace gridstep::server
