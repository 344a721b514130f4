#pragma once

#include <cstdint>
#include <lua.hpp>
#include <string>

#include "core/lua/meter.hpp"
#include "core/lua/object_notes.hpp"
#include "core/lua/program.hpp"
#include "gridstep/simulation.hpp"

namespace gridstep::lua {

/// One Lua state, held to its limits on instructions, memory and time.
///
/// A Lua error is a `longjmp`, which runs no destructor. So C++ code that has any raises none: it
/// runs Lua only by `call`, is never refused memory, and throws. `bound` makes a Lua error of that.
class Machine {
 public:
  /// A Lua thread. All Lua code runs on one, so that its stack is still there after an error.
  class Thread {
   public:
    explicit Thread(Machine& machine);
    Thread(Thread&& other) noexcept;
    Thread& operator=(Thread&&) = delete;
    ~Thread();

    lua_State* state() const { return state_; }

   private:
    friend class Machine;
    Machine& machine_;
    lua_State* state_;
    int reference_;
  };

  /// Instructions are counted in steps of this many.
  static constexpr int count_step = 200;

  explicit Machine(const Program& program);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine();

  static Machine& of(lua_State* state) {
    return **static_cast<Machine**>(lua_getextraspace(state));
  }
  lua_State* state() const { return state_; }
  const Program& program() const { return program_; }
  /// Null if this state loads the script's code for itself.
  const SharedCode* shared_code() const { return shared_code_; }
  bool is_before_engine_3() const { return program_.is_before_engine_3; }
  std::size_t bytes() const { return bytes_ + notes.bytes(); }

  void begin_tick(bool has_more_time);
  void end_tick();
  /// The running tick's, or else `own`.
  Meter& meter_or(Meter& own) { return in_tick_ && !is_before_engine_3() ? tick_meter : own; }
  /// Throws `Aborted` if the state and these bytes together are past the limit.
  void check_memory(std::size_t in_world) const;

  /// Calls the function below the arguments on the thread's stack, or goes on where it has waited.
  /// True if it has returned, and its results are on the stack. Throws a `RulesFault`, a
  /// `ConfigError` or `Aborted`.
  bool run(const Thread& thread, int arguments, Meter& meter);
  /// For C++ that reads from the thread outside `run`, and so may `call` its metamethods.
  template <class Read>
  auto read(lua_State* thread, Meter& meter, Read work) {
    attach(thread, meter);
    try {
      auto result = work();
      if (stop_ != Stop::none) throw RulesFault("stopped");
      meter_ = nullptr;
      return result;
    } catch (...) {
      if (stop_ != Stop::none) fail(thread);
      meter_ = nullptr;
      throw;
    }
  }
  /// As `lua_call`, within `run` or `read`. Throws a `RulesFault`.
  void call(lua_State* thread, int arguments, int results);
  /// As `lua_resume` and `lua_resetthread`, which Lua's coroutines reach through these.
  int resume(lua_State* thread, lua_State* from, int arguments, int* results);
  int close(lua_State* thread);

  /// The script that is running, as opposed to a coroutine of its own.
  lua_State* running() const { return running_; }
  /// The innermost Lua function's file and line, or empty text.
  static std::string place_in(lua_State* thread);
  /// Where the last script has waited or begun.
  std::string last_place() const;

  /// What `os.time` gives.
  std::int64_t seconds() const {
    return first_second + (world ? world->now() / ticks_per_second : 0);
  }

  /// Call once the session is set up.
  void collect_often();

  /// The block that `notes` knows an object by.
  const void* block_of(lua_State* thread, int index) const;
  std::uint64_t give_number(const void* block) { return notes.give_number(block, !in_tick_); }

  /// For work that is done in C. False once a limit has been passed; call `raise_stop` then.
  [[nodiscard]] bool charge(std::int64_t instructions);
  /// The same for work that has been charged beforehand, and now takes its time.
  [[nodiscard]] bool spend(std::int64_t instructions);
  /// Of the instructions, in percent.
  int share_left() const;
  /// No `pcall` gets round it, since each further instruction raises it again.
  static int raise_stop(lua_State* thread);
  /// The error that ends `run` is a `ConfigError` if it is this text.
  void note_refusal(std::string text) { refusal_ = std::move(text); }

  std::int64_t most_instructions = SessionLimits().instructions;
  /// While it is set, memory is given even past the limit.
  bool in_cpp = true;
  /// What the running hook works on. Null if the script is loaded only for its description.
  World* world = nullptr;
  /// Made up from the seed, since libraries seed their own generators with the time.
  std::int64_t first_second = 0;
  /// The name of the running hook, if that may only read.
  const char* reader = nullptr;
  /// Whether `math.random` has a generator of Lua's own, for the game and for the running reader.
  bool game_is_seeded = false;
  bool reader_is_seeded = false;
  bool may_wait = false;
  bool numbers_keys = true;
  Meter tick_meter;
  /// What the script that has just yielded waits for.
  std::optional<Wait> wait;
  ObjectNotes notes;

 private:
  enum class Stop { none, instructions, memory, time };

  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static void count(lua_State* thread, lua_Debug* event);
  static void interrupt(void* thread);
  static void start_counting(lua_State* thread, lua_Debug* event);
  static void stop_again(lua_State* thread, lua_Debug* event);
  lua_State* new_state();
  void attach(lua_State* thread, Meter& meter);
  int resume_watched(lua_State* thread, int arguments);
  /// Makes it the thread whose turn it is, with the hook or the watchdog on it.
  void enter(lua_State* thread);
  /// As `Host::watch`.
  std::int64_t watch(lua_State* thread) const;
  void take_sample(lua_State* thread);
  void note_large_block(std::size_t size, bool is_text);
  void shorten_step(lua_State* thread) const;
  std::string memory_text() const;
  std::string stop_text() const;
  [[noreturn]] void fail(lua_State* thread);

  const Program& program_;
  const SharedCode* shared_code_ = program_.shared_code.get();
  std::size_t bytes_ = 0;
  Meter* meter_ = nullptr;
  Stop stop_ = Stop::none;
  bool in_tick_ = false;
  bool is_set_up_ = false;
  /// Only within `run`, since the watchdog must never be left with a thread that may be freed.
  bool is_watched_ = false;
  std::int64_t sampled_alarms_ = 0;
  bool is_generational_ = false;
  /// Less than usual if the state holds something so large that one instruction can be slow.
  std::int64_t work_per_look_ = Meter::usual_work_per_look;
  lua_State* state_;
  /// What Lua keeps in front of a userdata's own bytes.
  std::size_t userdata_header_ = 0;
  lua_State* running_ = nullptr;
  /// That, or the coroutine in it whose turn it is.
  lua_State* innermost_ = nullptr;
  int nested_closes_ = 0;
  /// A thread that has returned, kept for the next call.
  lua_State* spare_ = nullptr;
  int spare_reference_ = LUA_NOREF;
  /// The thread that ran last, while it waits. Otherwise its function's file and line.
  lua_State* last_waiter_ = nullptr;
  const char* last_file_ = program_.script->files.entry.c_str();
  int last_line_ = 0;
  std::string refusal_;
};

/// A function that `bound` wraps gives this to make its script wait.
inline constexpr int yields = -1;

int call_bound(lua_State* state, lua_CFunction function);

/// For a function of C++ that Lua calls. What it throws becomes an error with the caller's line.
template <lua_CFunction Function>
int bound(lua_State* state) {
  return call_bound(state, Function);
}

}  // namespace gridstep::lua
