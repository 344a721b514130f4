#pragma once

#include <coroutine>
#include <cstdint>
#include <exception>
#include <utility>

#include "gridstep/types.hpp"

namespace gridstep {

/// Lets one script cut another's wait short. Keep it in the game, which outlives every script.
class Signal {
 public:
  void raise() { ++times_raised_; }
  std::uint64_t times_raised() const { return times_raised_; }

 private:
  std::uint64_t times_raised_ = 0;
};

/// What a script waits for; `World` makes these. It is trivially destructible and yields nothing,
/// because g++ 12 miscompiles richer temporaries and results in a `co_await` expression.
struct [[nodiscard]] Wait {
  enum class Kind { time, own_events, board };

  Kind kind = Kind::time;
  Tick until = 0;
  int board = 0;
  const Signal* signal = nullptr;
  std::uint64_t times_raised = 0;
};

/// Rules written as straight-line code that waits: any function that returns a `Script` may
/// `co_await` a `Wait`, or another script. Pass arguments by value, except the `World`.
class [[nodiscard]] Script {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct promise_type {
    struct Inner {
      Handle script;

      bool await_ready() const { return script.done(); }
      void await_suspend(Handle outer) const { outer.promise().inner = script; }
      void await_resume() const { script.promise().rethrow(); }
    };

    Wait wait;
    Handle inner;
    std::exception_ptr error;

    Script get_return_object() { return Script(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() const noexcept { return {}; }
    std::suspend_always final_suspend() const noexcept { return {}; }
    void return_void() const {}
    void unhandled_exception() { error = std::current_exception(); }
    void rethrow() const {
      if (error) std::rethrow_exception(error);
    }

    std::suspend_always await_transform(Wait awaited) {
      wait = awaited;
      return {};
    }
    Inner await_transform(Script& script) const { return {script.handle_}; }
    /// Name a script before awaiting it: `Script fall = drop(world); co_await fall;`.
    /// g++ 12 destroys the arguments of an unnamed one twice.
    void await_transform(Script&&) = delete;
  };

  Script(Script&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Script& operator=(Script&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Script() {
    if (handle_) handle_.destroy();
  }

 private:
  friend class Scripts;

  explicit Script(Handle handle) : handle_(handle) {}

  /// Runs to the next wait and returns it, or null at the end.
  const Wait* resume();

  Handle handle_;
};

}  // namespace gridstep
