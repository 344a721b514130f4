#include "core/lua/machine.hpp"

#include <cstdlib>
#include <new>
#include <utility>

namespace gridstep::lua {
namespace {

constexpr std::int64_t instructions_per_call = 20;
constexpr std::size_t allocated_bytes_per_instruction = 64;
// Smaller blocks are given even past a limit, so that Lua can make its error message.
constexpr std::size_t large_block = 4096;
// Reading the processor's clock is a system call, and most ticks end before the first is due.
constexpr std::int64_t counts_per_look_at_clock = 8;
constexpr std::int64_t first_look_at_clock = 32;
constexpr std::int64_t most_microseconds = 600'000;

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

Machine::Machine(const Program& program) : program_(program), state_(lua_newstate(allocate, this)) {
  if (!state_) throw std::bad_alloc();
  *static_cast<Machine**>(lua_getextraspace(state_)) = this;
}

Machine::~Machine() {
  lua_close(state_);
}

// From now on most garbage is young, and a collection need not look at the script itself. Each
// number is a percentage of what is in use; by default, a session would take twice that.
void Machine::collect_often() {
  constexpr int young_garbage = 12;
  constexpr int all_garbage = 25;
  lua_gc(state_, LUA_GCINC, 100 + all_garbage, 0, 0);  // For while a state grows.
  lua_gc(state_, LUA_GCGEN, young_garbage, all_garbage);
  lua_gc(state_, LUA_GCSTEP, 0);  // Lua 5.4.4 heeds them only after a step.
}

bool Machine::run(const Thread& thread, int arguments, Meter& meter) {
  lua_State* const state = thread.state_;
  meter_ = &meter;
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
  running_ = state;
  in_cpp = false;
  int results = 0;
  const int status = charge(0) ? lua_resume(state, nullptr, arguments, &results) : LUA_ERRRUN;
  in_cpp = true;
  last_waiter_ = status == LUA_YIELD ? state : nullptr;
  if (stop_ != Stop::none || (status != LUA_OK && !wait)) fail(state);
  meter_ = nullptr;
  return status == LUA_OK;
}

void Machine::fail(lua_State* thread) {
  meter_ = nullptr;
  std::string place = place_in(thread);
  if (place.empty()) place = last_place();
  const std::string stopped = stop_text();
  // A bot's thought can fail and leave its session running.
  switch (std::exchange(stop_, Stop::none)) {
    case Stop::instructions: throw RulesFault(place + ": " + stopped);
    case Stop::memory: lua_gc(state_, LUA_GCCOLLECT); [[fallthrough]];
    case Stop::time: throw Aborted(place + ": " + stopped);
    case Stop::none: break;
  }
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

bool Machine::charge(std::int64_t instructions) {
  if (!meter_) return true;
  meter_->instructions += std::min(instructions, most_instructions + 1);
  if (stop_ == Stop::none && meter_->instructions > most_instructions) stop_ = Stop::instructions;
  return stop_ == Stop::none;
}

std::string Machine::stop_text() const {
  if (stop_ == Stop::time) return "aborted: the script has run for too long without a wait";
  if (stop_ == Stop::memory) {
    return "aborted: the script needs more than the limit of " +
           std::to_string(program_.host.memory_bytes) + " bytes of memory";
  }
  return "more than the limit of " + std::to_string(most_instructions) + " instructions in " +
         (reader ? reader : "one tick") + "; is this an endless loop?";
}

int Machine::raise_stop(lua_State* thread) {
  lua_sethook(thread, count, LUA_MASKCOUNT, 1);
  lua_pushliteral(thread, "stopped");
  return lua_error(thread);
}

void Machine::count(lua_State* thread, lua_Debug* /*event*/) {
  Machine& machine = of(thread);
  Meter& meter = *machine.meter_;
  const auto thread_time = machine.program_.host.thread_microseconds;
  if (thread_time && ++meter.counts >= first_look_at_clock &&
      meter.counts % counts_per_look_at_clock == 0) {
    if (meter.counts == first_look_at_clock) meter.first_microsecond = thread_time();
    const bool is_late = thread_time() - meter.first_microsecond > most_microseconds;
    if (is_late && machine.stop_ == Stop::none) machine.stop_ = Stop::time;
  }
  if (!machine.charge(count_step)) raise_stop(thread);
}

void* Machine::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  Machine& machine = *static_cast<Machine*>(self);
  // For a new block, `old_size` is the type of what it will hold.
  const bool is_text = !block && old_size == LUA_TSTRING;
  if (!block) old_size = 0;
  if (size > old_size && machine.meter_) {
    // One instruction can join two strings of any length.
    if (is_text && size >= large_block)
      std::ignore =
          machine.charge(static_cast<std::int64_t>(size / allocated_bytes_per_instruction));
    const bool is_over = machine.bytes_ + (size - old_size) > machine.program_.host.memory_bytes;
    if (is_over && machine.stop_ == Stop::none) machine.stop_ = Stop::memory;
    if (machine.stop_ != Stop::none && size >= large_block && !machine.in_cpp) return nullptr;
  }
  machine.bytes_ += size - old_size;
  if (size > 0) return std::realloc(block, size);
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

}  // namespace gridstep::lua
