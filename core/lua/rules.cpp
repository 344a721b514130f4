#include "core/lua/rules.hpp"

#include <algorithm>

#include "core/lua/fingerprints.hpp"
#include "core/lua/libraries.hpp"

namespace gridstep::lua {
namespace {

using Thread = Machine::Thread;

// The main stack holds these for the session's life, and after them the hooks.
constexpr int game_index = 1;
constexpr int self_index = 2;
constexpr int world_index = 3;

int index_of(Hook hook) {
  return world_index + 1 + static_cast<int>(hook);
}

const char* name_of(Hook hook) {
  return hook_names.at(static_cast<std::size_t>(hook));
}

// Points the machine at the world, for a hook that may change it. Gives the tick's meter.
Meter& prepare(Machine& machine, World& world, bool may_wait) {
  machine.world = &world;
  machine.reader = nullptr;
  machine.may_wait = may_wait;
  return machine.tick_meter;
}

Script do_nothing() {
  co_return;
}

class LuaRules final : public Rules, private Interpreter {
 public:
  LuaRules(std::shared_ptr<const Program> program, Record config, Record usual_action)
      : program_(std::move(program)),
        config_(std::move(config)),
        usual_action_(std::move(usual_action)) {}

  void set_up(World& world) override {
    if (!machine_.is_before_engine_3()) machine_.world = &world;
    machine_.first_second = Random(world.random()).fork().fork().word() / 2;
    load_game(machine_);
    make_self();
    if (!has(Hook::set_up))
      throw RulesFault(program_->script->files.entry + ":1: the game has no set_up");
    change(call_of(Hook::set_up), world);
    machine_.collect_often();
  }

  void resigned(World& world, Seat seat) override {
    if (has(Hook::resigned)) change(call_of(Hook::resigned, seat), world);
  }

  Script turn_timed_out(World& world, Seat seat) override {
    if (!has(Hook::turn_timed_out)) return do_nothing();
    return as_script(machine_, call_of(Hook::turn_timed_out, seat), world);
  }

  Script play_any(World& world, Seat seat, const std::any& action) override {
    if (!has(Hook::play)) return do_nothing();
    return as_script(machine_, call_of(Hook::play, seat, record_in(action)), world);
  }

  void check(const World& world) const override {
    Meter meter;
    if (has(Hook::check))
      ask(Hook::check, call_of(Hook::check), world, meter, [](const Slot&) { return true; });
  }

  Scope scope_any(const World& world, Seat seat, const std::any& action) const override {
    if (!has(Hook::scope)) return Scope::board();
    Meter meter;
    return ask(Hook::scope, call_of(Hook::scope, seat, record_in(action)), world, meter,
               read_scope);
  }

  Verdict judge_any(const World& world, Seat seat, const std::any& action) const override {
    Meter meter;
    return judge(world, seat, record_in(action), meter);
  }

  std::vector<std::any> legal_any(const World& world, Seat seat) const override {
    Meter meter;
    if (has(Hook::legal_actions)) {
      return ask(Hook::legal_actions, call_of(Hook::legal_actions, seat), world, meter,
                 [this](const Slot& actions) {
                   return actions.list([this](const Slot& action) {
                     return std::any(read_action(action, usual_action_));
                   });
                 });
    }
    std::vector<std::any> legal;
    for (Record& action :
         every_action(usual_action_, program_->move_kinds, world.size(world.board_of(seat)))) {
      meter.instructions = 0;  // They share only the limit on time.
      if (judge(world, seat, action, meter).kind == Verdict::Kind::play)
        legal.emplace_back(std::move(action));
    }
    return legal;
  }

  std::optional<std::any> best_any(const World& world, Seat seat) const override {
    if (!has(Hook::best_action)) return std::nullopt;
    Meter meter;
    return ask(Hook::best_action, call_of(Hook::best_action, seat), world, meter,
               [this](const Slot& action) {
                 if (lua_toboolean(action.state(), action.index()) == 0)
                   return std::optional<std::any>();
                 return std::make_optional<std::any>(read_action(action, usual_action_));
               });
  }

  Interpreter* interpreter_any() const override { return const_cast<LuaRules*>(this); }

 private:
  void limit_instructions(std::int64_t most) override { machine_.most_instructions = most; }
  void begin_tick(bool has_more_time) override { machine_.begin_tick(has_more_time); }
  void end_tick() override { machine_.end_tick(); }
  std::size_t memory() const override { return machine_.bytes(); }
  void check_memory(std::size_t in_world) const override { machine_.check_memory(in_world); }
  std::string last_place() const override { return machine_.last_place(); }
  Fingerprints fingerprints() const override {
    lua_pushvalue(machine_.state(), self_index);
    return take_fingerprints(machine_.state());
  }

  static const Record& record_in(const std::any& action) {
    return std::any_cast<const Record&>(action);
  }
  bool has(Hook hook) const { return lua_isfunction(machine_.state(), index_of(hook)); }

  void make_self() {
    lua_State* const state = machine_.state();
    lua_checkstack(state, index_of(Hook::check) + LUA_MINSTACK);
    lua_newtable(state);
    push(state, config_);
    lua_setfield(state, self_index, "config");
    config_ = {};
    lua_createtable(state, 0, 1);
    lua_pushvalue(state, game_index);
    lua_setfield(state, -2, "__index");
    lua_setmetatable(state, self_index);
    for (const char* declaration : {"config", "look"}) {
      lua_pushstring(state, declaration);
      lua_pushnil(state);
      lua_rawset(state, game_index);
    }
    push_world(state);
    machine_.read(state, machine_.tick_meter, [state] {
      for (const char* name : hook_names) {
        lua_pushnil(state);
        const Slot game(state, game_index, "");
        const Slot hook = game[name];
        lua_copy(state, hook.index(), hook.index() - 1);
      }
      return true;
    });
  }

  template <class... Arguments>
  Thread call_of(Hook hook, const Arguments&... arguments) const {
    Thread thread(machine_);
    for (const int index : {index_of(hook), self_index, world_index})
      lua_pushvalue(machine_.state(), index);
    lua_xmove(machine_.state(), thread.state(), 3);
    (push(thread.state(), arguments), ...);
    return thread;
  }

  void change(const Thread& call, World& world) {
    machine_.run(call, lua_gettop(call.state()) - 1, prepare(machine_, world, false));
  }

  // Runs a hook that only reads, and gives what `read` makes of its result. Between ticks, it
  // is charged to `own`.
  template <class Read>
  std::invoke_result_t<Read, const Slot&> ask(Hook hook, const Thread& call, const World& world,
                                              Meter& own, Read read) const {
    machine_.world = const_cast<World*>(&world);
    machine_.reader = name_of(hook);
    machine_.may_wait = false;
    machine_.reader_is_seeded = false;
    Meter& meter = machine_.meter_or(own);
    machine_.run(call, lua_gettop(call.state()) - 1, meter);
    lua_settop(call.state(), 2);
    return machine_.read(call.state(), meter, [&] {
      try {
        return read(Slot(call.state(), 1, "its result"));
      } catch (const RulesFault& fault) {
        throw RulesFault(last_place() + ": " + name_of(hook) + ": " + fault.what());
      }
    });
  }

  Verdict judge(const World& world, Seat seat, const Record& action, Meter& meter) const {
    if (usual_action_.type->options.empty()) return Verdict::reject();
    if (!has(Hook::judge)) return Verdict::play();
    return ask(Hook::judge, call_of(Hook::judge, seat, action), world, meter, read_verdict);
  }

  static Verdict read_verdict(const Slot& verdict) {
    lua_State* const state = verdict.state();
    if (verdict.type() == LUA_TSTRING)
      return verdict.text().empty() ? Verdict::reject() : Verdict::reject(verdict.name());
    if (is_wait_verdict(state, verdict.index())) return Verdict::wait();
    if (lua_toboolean(state, verdict.index()) != 0) return Verdict::play();

    const Slot reason(state, verdict.index() + 1, "its reason");
    if (reason.type() != LUA_TSTRING || Machine::of(state).is_before_engine_3())
      return Verdict::reject();
    try {
      return reason.text().empty() ? Verdict::reject() : Verdict::reject(reason.name());
    } catch (const std::exception&) {
      return Verdict::reject();  // It is a message for people, such as one from `pcall`.
    }
  }

  static Scope read_scope(const Slot& given) {
    if (!given.given()) return Scope::board();
    const std::vector<Place> places = given.list([](const Slot& place) { return place.place(); });
    Scope scope = Scope::of({}, places.empty() ? 0 : places[0].layer);
    for (const Place& place : places) {
      if (place.layer != scope.layer) throw RulesFault("its places must be on one layer");
      scope.cells.push_back(place.cell);
    }
    return scope;
  }

  std::shared_ptr<const Program> program_;
  /// Running any Lua changes it, even code that only reads.
  mutable Machine machine_{*program_};
  Record config_;
  Record usual_action_;
};

}  // namespace

Script as_script(Machine& machine, Thread thread, World& world) {
  int arguments = lua_gettop(thread.state()) - 1;
  while (!machine.run(thread, std::exchange(arguments, 0), prepare(machine, world, true))) {
    const Wait wait = *machine.wait;
    co_await wait;
  }
}

void open_libraries(Machine& machine) {
  lua_State* const state = machine.state();
  for (const auto open :
       {open_standard, open_order, open_patterns, open_helpers, open_random, open_word_lists}) {
    open(state);
  }
  if (machine.is_before_engine_3()) {
    open_before_engine_3(state);
  } else {
    open_system(state);
    open_modules(state);
  }
}

void load_game(Machine& machine) {
  open_libraries(machine);
  const Thread thread(machine);
  push_file(thread.state(), machine.program().script->files.entry);
  Meter meter;
  machine.run(thread, 0, machine.meter_or(meter));
  lua_settop(thread.state(), 1);
  lua_xmove(thread.state(), machine.state(), 1);
}

std::unique_ptr<Rules> make_rules(std::shared_ptr<const Program> program, Record config,
                                  Record usual_action) {
  return std::make_unique<LuaRules>(std::move(program), std::move(config), std::move(usual_action));
}

}  // namespace gridstep::lua
