#include "core/lua/machine.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

#include "core/lua/countdown.hpp"
#include "core/lua/portable.hpp"

namespace gridstep::lua {
namespace {

constexpr std::int64_t instructions_per_call = 20;
constexpr std::size_t allocated_bytes_per_instruction = 64;
// Smaller blocks are given even past a limit, so that Lua can make its error message.
constexpr std::size_t large_block = 4096;
// Lua keeps two pointers in front of a string, which is charged as if each had 8 bytes.
constexpr std::size_t missing_text_header = 2 * (8 - sizeof(void*));
// In percent of what is in use. By default, a session would take twice that.
constexpr int young_garbage = 12;
constexpr int old_garbage = 50;
constexpr int incremental_garbage = 25;
// More than Lua can run in the millisecond before the watchdog has it counted.
constexpr std::int64_t most_uncounted = 2'500'000;

std::string error_text(lua_State* thread) {
  if (lua_isstring(thread, -1)) return lua_tostring(thread, -1);
  return std::string("an error that is a ") + luaL_typename(thread, -1) + " value";
}

bool names_a_line(std::string_view message) {
  const std::size_t end = message.find(".lua:");
  return end != std::string_view::npos && message.find(": ") > end;
}

}  // namespace

Machine::Thread::Thread(Machine& machine)
    : machine_(machine),
      state_(std::exchange(machine.spare_, nullptr)),
      reference_(machine.spare_reference_) {
  if (!state_) {
    state_ = lua_newthread(machine.state_);
    reference_ = luaL_ref(machine.state_, LUA_REGISTRYINDEX);
  }
  // This starts its count anew, so what a bot has run on it makes no difference.
  lua_sethook(state_, count, LUA_MASKCOUNT, count_step);
}

Machine::Thread::Thread(Thread&& other) noexcept
    : machine_(other.machine_),
      state_(std::exchange(other.state_, nullptr)),
      reference_(other.reference_) {}

Machine::Thread::~Thread() {
  if (!state_) return;
  if (machine_.last_waiter_ == state_) machine_.last_waiter_ = nullptr;
  if (machine_.spare_ || lua_status(state_) != LUA_OK) {
    luaL_unref(machine_.state_, LUA_REGISTRYINDEX, reference_);
    return;
  }
  lua_settop(state_, 0);
  machine_.spare_ = state_;
  machine_.spare_reference_ = reference_;
}

Machine::Machine(const Program& program) : program_(program), state_(new_state()) {
  *static_cast<Machine**>(lua_getextraspace(state_)) = this;
  lua_sethook(state_, count, LUA_MASKCOUNT, count_step);
  if (!knows_countdown(state_)) {
    lua_close(state_);
    throw std::runtime_error(LUA_RELEASE " is not supported");
  }
  // Most set-ups end before the first collection, which a step backward puts off.
  constexpr int first_kibibytes = 192;
  lua_gc(state_, LUA_GCINC, 100 + incremental_garbage, 0, 0);
  lua_gc(state_, LUA_GCSTEP, -first_kibibytes);
  const std::size_t before = bytes_;
  lua_newuserdatauv(state_, 0, 0);
  userdata_header_ = bytes_ - before;
  lua_pop(state_, 1);
}

Machine::~Machine() {
  notes = {};
  lua_close(state_);
}

lua_State* Machine::new_state() {
  runs_before_engine_3 = is_before_engine_3();
  lua_State* const state = lua_newstate(allocate, this);
  if (!state) throw std::bad_alloc();
  return state;
}

// From now on most garbage is young, and a collection need not look at what the set-up has made.
void Machine::collect_often() {
  lua_gc(state_, LUA_GCGEN, young_garbage, old_garbage);
  lua_gc(state_, LUA_GCSTEP, 0);  // Lua 5.4.4 heeds them only after a step.
  is_generational_ = true;
}

void Machine::begin_tick(bool has_more_time) {
  constexpr std::int64_t nanoseconds_per_instruction = 3;
  constexpr std::int64_t shortest = 30'000;
  runs_before_engine_3 = is_before_engine_3();
  in_tick_ = true;
  tick_meter = {};
  if (is_before_engine_3()) return;
  // Counting makes Lua take over half as long again, so most ticks leave it to the watchdog. That
  // misses some instructions, and a replay must not run out where play has not. A set-up can't
  // tell which of the two it is, so it is counted, as is a tick whose limit is soon reached.
  if (std::exchange(is_set_up_, true) && most_instructions >= 4 * most_uncounted) {
    tick_meter.is_counting = false;
    if (has_more_time) tick_meter.spare_instructions = most_uncounted;
  }
  if (has_more_time) return;
  tick_meter.most_microseconds = std::clamp(most_instructions * nanoseconds_per_instruction / 1000,
                                            shortest, Meter::ample_microseconds / 2);
}

void Machine::end_tick() {
  in_tick_ = false;
  // The generational collector now and then looks at all in one go, which would take a large state
  // past its time.
  constexpr std::size_t large_state = std::size_t{2} << 20U;
  if (bytes_ > large_state && std::exchange(is_generational_, false))
    lua_gc(state_, LUA_GCINC, 0, 0, 0);
}

void Machine::check_memory(std::size_t in_world) const {
  if (is_before_engine_3() || bytes() + in_world <= program_.host.memory_bytes) return;
  throw Aborted(last_place() + ": " + memory_text() + ", with its props and stats");
}

void Machine::attach(lua_State* thread, Meter& meter) {
  runs_before_engine_3 = is_before_engine_3();
  meter_ = &meter;
  running_ = innermost_ = thread;
  numbers_keys = true;
}

bool Machine::run(const Thread& thread, int arguments, Meter& meter) {
  lua_State* const state = thread.state_;
  attach(state, meter);
  if (lua_status(state) == LUA_OK) {
    meter.instructions += count_step;  // It may end before its first count.
    lua_Debug function;
    lua_pushvalue(state, -arguments - 1);
    lua_getinfo(state, ">S", &function);
    if (const auto file = program_.bytecode.find(function.source + 1);
        file != program_.bytecode.end()) {
      last_file_ = file->first.c_str();
      last_line_ = function.linedefined;
    }
  }
  wait.reset();
  in_cpp = false;
  const int status = charge(0) ? resume_watched(state, arguments) : LUA_ERRRUN;
  in_cpp = true;
  last_waiter_ = status == LUA_YIELD ? state : nullptr;
  if (stop_ != Stop::none || (status != LUA_OK && !wait)) fail(state);
  meter_ = nullptr;
  return status == LUA_OK;
}

int Machine::resume_watched(lua_State* thread, int arguments) {
  const auto stop_watching = [](Machine* machine) {
    machine->watch(nullptr);
    machine->is_watched_ = false;
  };
  const std::unique_ptr<Machine, decltype(stop_watching)> watched(this);
  is_watched_ = program_.host.watch && !is_before_engine_3();
  sampled_alarms_ = watch(nullptr);
  enter(thread);
  int results = 0;
  return lua_resume(thread, nullptr, arguments, &results);
}

std::int64_t Machine::watch(lua_State* thread) const {
  return is_watched_ ? program_.host.watch(interrupt, thread) : -1;
}

void Machine::enter(lua_State* thread) {
  innermost_ = thread;
  if (!meter_->is_counting && lua_gethook(thread) == count)
    lua_sethook(thread, nullptr, 0, count_step);
  // The timer may have gone off between two calls of a tick.
  const std::int64_t alarms = watch(thread);
  if (!meter_->alarms) meter_->alarms = alarms;
  if (alarms < 0 || alarms != *meter_->alarms || stop_ != Stop::none) meter_->is_counting = true;
  if (meter_->is_counting && (!lua_gethook(thread) || lua_gethook(thread) == start_counting))
    lua_sethook(thread, count, LUA_MASKCOUNT, count_step);
  shorten_step(thread);
}

void Machine::call(lua_State* thread, int arguments, int results) {
  if (!is_watched_) enter(thread);
  in_cpp = false;
  const int status = lua_pcall(thread, arguments, results, 0);
  in_cpp = true;
  if (status == LUA_OK) return;
  const std::string message = error_text(thread);
  lua_pop(thread, 1);
  throw RulesFault(message);
}

int Machine::resume(lua_State* thread, lua_State* from, int arguments, int* results) {
  lua_State* const outer = innermost_;
  enter(thread);
  const int status = lua_resume(thread, from, arguments, results);
  enter(outer);
  return status;
}

// A thread that was stopped would run its `__close` metamethods without counting. And Lua 5.4.4
// lets coroutines close one another until the C stack overflows.
int Machine::close(lua_State* thread) {
  constexpr int most_nested = 30;
  const bool was_stopped = lua_gethook(thread) == stop_again;
  if (was_stopped || nested_closes_ == most_nested) {
    lua_checkstack(thread, 1);
    lua_pushstring(thread, was_stopped ? "stopped" : "C stack overflow");
    return LUA_ERRRUN;
  }
  lua_State* const outer = innermost_;
  enter(thread);
  ++nested_closes_;
  const int status = lua_resetthread(thread);
  --nested_closes_;
  enter(outer);
  return status;
}

void Machine::fail(lua_State* thread) {
  const std::string stopped = stop_text();
  meter_ = nullptr;
  std::string place = place_in(thread);
  if (place.empty()) place = last_place();
  // A bot's thought can fail and leave its simulation running.
  const Stop stop = std::exchange(stop_, Stop::none);
  if (stop == Stop::memory && !in_tick_) lua_gc(state_, LUA_GCCOLLECT);
  if (stop == Stop::instructions && in_tick_ && is_before_engine_3())
    throw RulesFault(place + ": " + stopped);
  if (stop != Stop::none) throw Aborted(place + ": " + stopped);

  if (lua_status(thread) == LUA_YIELD) {
    throw RulesFault(place + ": yield: this is no coroutine; to wait, call world:wait");
  }
  const std::string message = error_text(thread);
  if (!refusal_.empty() && message.ends_with(refusal_)) throw ConfigError(refusal_);
  throw RulesFault(names_a_line(message) ? message : place + ": " + message);
}

std::string Machine::place_in(lua_State* thread) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(thread, level, &frame) != 0; ++level) {
    lua_getinfo(thread, "Sl", &frame);
    if (frame.currentline > 0) return frame.short_src + (":" + std::to_string(frame.currentline));
  }
  return "";
}

std::string Machine::last_place() const {
  if (last_waiter_) return place_in(last_waiter_);
  return last_file_ + (":" + std::to_string(std::max(last_line_, 1)));
}

const void* Machine::block_of(lua_State* thread, int index) const {
  switch (lua_type(thread, index)) {
    case LUA_TTHREAD: return lua_getextraspace(lua_tothread(thread, index));
    case LUA_TUSERDATA: return static_cast<char*>(lua_touserdata(thread, index)) - userdata_header_;
    default: return lua_topointer(thread, index);
  }
}

bool Machine::charge(std::int64_t instructions) {
  if (!meter_) return true;
  const std::int64_t most = most_instructions + meter_->spare_instructions;
  instructions = std::min(instructions, most + 1);
  meter_->instructions += instructions;
  if (stop_ == Stop::none && meter_->instructions > most) stop_ = Stop::instructions;
  return spend(instructions);
}

bool Machine::spend(std::int64_t instructions) {
  if (meter_ && (meter_->work += instructions) >= work_per_look_) {
    meter_->work = 0;
    if (stop_ == Stop::none && meter_->is_late(program_.host)) stop_ = Stop::time;
  }
  return stop_ == Stop::none;
}

int Machine::share_left() const {
  return static_cast<int>(100 - 100 * meter_->instructions / most_instructions);
}

std::string Machine::memory_text() const {
  return "aborted: the script needs more than the limit of " +
         std::to_string(program_.host.memory_bytes) + " bytes of memory";
}

std::string Machine::stop_text() const {
  if (stop_ == Stop::memory) return memory_text();
  const std::string limit =
      stop_ == Stop::time
          ? "aborted: the script has run for too long: more than " +
                std::to_string(meter_->most_microseconds / 1000) + " ms"
          : "more than the limit of " + std::to_string(most_instructions) + " instructions";
  return limit + " in " + (reader && meter_ != &tick_meter ? reader : "one tick") +
         "; is this an endless loop?";
}

int Machine::raise_stop(lua_State* thread) {
  lua_sethook(thread, stop_again, LUA_MASKCOUNT, 1);
  lua_pushliteral(thread, "stopped");
  return lua_error(thread);
}

void Machine::stop_again(lua_State* thread, lua_Debug* /*event*/) {
  raise_stop(thread);
}

void Machine::count(lua_State* thread, lua_Debug* /*event*/) {
  Machine& machine = of(thread);
  machine.take_sample(thread);
  if (!machine.charge(lua_gethookcount(thread))) raise_stop(thread);
}

// This runs in a signal handler, where Lua allows `lua_sethook`. It may have to be set twice, if
// the signal comes just as Lua has looked. With the hook on returns, a call into C is sampled at
// its line.
void Machine::interrupt(void* thread) {
  auto* const state = static_cast<lua_State*>(thread);
  const lua_Hook hook = lua_gethook(state);
  if (!hook || hook == start_counting)
    lua_sethook(state, start_counting, LUA_MASKCOUNT | LUA_MASKRET, 1);
}

void Machine::start_counting(lua_State* thread, lua_Debug* /*event*/) {
  Machine& machine = of(thread);
  machine.meter_->is_counting = true;
  lua_sethook(thread, count, LUA_MASKCOUNT, count_step);
  machine.shorten_step(thread);
  machine.take_sample(thread);
}

void Machine::take_sample(lua_State* thread) {
  if (!program_.host.sample || !is_watched_) return;
  const std::int64_t alarms = watch(innermost_);
  if (std::exchange(sampled_alarms_, alarms) == alarms) return;
  lua_Debug frame;
  for (int level = 0, depth = 0; lua_getstack(thread, level, &frame) != 0; ++level) {
    lua_getinfo(thread, "Sl", &frame);
    if (frame.source[0] != '@') continue;
    if (!program_.host.sample({depth++, frame.source + 1, frame.linedefined, frame.currentline}))
      return;
  }
}

// One instruction can pass over all of a string, as `==` does, and some do over a stack or a table.
void Machine::note_large_block(std::size_t size, bool is_text) {
  constexpr std::size_t text_bytes_per_look = std::size_t{4} << 20U;
  constexpr std::size_t other_bytes_per_look = std::size_t{128} << 20U;
  const std::size_t work = 1 + (is_text ? text_bytes_per_look : other_bytes_per_look) / size;
  work_per_look_ = std::min(work_per_look_, static_cast<std::int64_t>(work));
  shorten_step(innermost_);
  const auto instructions = static_cast<std::int64_t>(size / allocated_bytes_per_instruction);
  std::ignore = is_text ? charge(instructions) : spend(instructions);
}

void Machine::shorten_step(lua_State* thread) const {
  if (work_per_look_ < count_step && work_per_look_ < lua_gethookcount(thread) &&
      !is_before_engine_3()) {
    lua_sethook(thread, count, LUA_MASKCOUNT, static_cast<int>(work_per_look_));
  }
}

void* Machine::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  Machine& machine = *static_cast<Machine*>(self);
  // For a new block, `old_size` is the type of what it will hold.
  const bool is_text = !block && old_size == LUA_TSTRING;
  if (!block) old_size = 0;
  if (size > old_size && machine.meter_) {
    const std::size_t charged = is_text ? size + missing_text_header : size;
    if (charged >= large_block) machine.note_large_block(charged, is_text);
    const bool is_over = machine.bytes_ + (size - old_size) > machine.program_.host.memory_bytes;
    if (is_over && machine.stop_ == Stop::none) {
      machine.stop_ = Stop::memory;
      interrupt(machine.innermost_);
    }
    if (machine.stop_ != Stop::none && size >= large_block && !machine.in_cpp) return nullptr;
  }
  machine.bytes_ += size - old_size;
  if (size > 0) return block ? std::realloc(block, size) : std::malloc(size);
  if (!block) return nullptr;
  machine.notes.forget(block);
  std::free(block);
  return nullptr;
}

int call_bound(lua_State* state, lua_CFunction function) {
  constexpr int failed = -2;
  Machine& machine = Machine::of(state);
  if (!machine.charge(instructions_per_call)) return Machine::raise_stop(state);
  machine.in_cpp = true;
  int results = failed;
  try {
    results = function(state);
  } catch (const ConfigError& refusal) {
    machine.note_refusal(refusal.what());
    lua_pushstring(state, refusal.what());
  } catch (const std::exception& error) {
    lua_Debug call{};
    if (lua_getstack(state, 0, &call) != 0) lua_getinfo(state, "n", &call);
    const std::string name = call.name ? call.name + std::string(": ") : "";
    lua_pushstring(state, (Machine::place_in(state) + ": " + name + error.what()).c_str());
  }
  machine.in_cpp = false;
  if (!machine.charge(0)) return Machine::raise_stop(state);
  if (results == failed) return lua_error(state);
  return results == yields ? lua_yield(state, 0) : results;
}

// The linker sends the calls of Lua's `coroutine` library here; see CMakeLists.txt.
extern "C" {

int __wrap_lua_resume(lua_State* thread, lua_State* from, int arguments, int* results) {
  return Machine::of(thread).resume(thread, from, arguments, results);
}

int __wrap_lua_resetthread(lua_State* thread) {
  return Machine::of(thread).close(thread);
}

// Its name from Lua 5.4.6 on.
int __wrap_lua_closethread(lua_State* thread, lua_State* /*from*/) {
  return Machine::of(thread).close(thread);
}

}  // extern "C"

}  // namespace gridstep::lua
