#include "core/lua/compile.hpp"

#include <xxhash.h>

#include <algorithm>
#include <regex>

#include "core/lua/about.hpp"
#include "core/lua/rules.hpp"
#include "core/lua/shared_code.hpp"
#include "core/lua/text_files.hpp"
#include "core/playtest/control_checks.hpp"
#include "core/support/script_paths.hpp"

namespace gridstep::lua {
namespace {

std::string digest_of(const ScriptFiles& files) {
  std::string all = files.entry + '\0';
  for (const auto& [path, text] : files.texts) all += path + '\0' + text + '\0';
  XXH128_canonical_t hash;
  XXH128_canonicalFromHash(&hash, XXH3_128bits(all.data(), all.size()));
  std::string digest;
  for (const unsigned byte : hash.digest)
    digest += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  return digest;
}

// Throws a mistake in its syntax.
std::string bytecode_of(lua_State* state, const std::string& path, std::string text) {
  if (text.starts_with("#!")) text.insert(0, "--");
  lua_settop(state, 0);
  if (luaL_loadbufferx(state, text.data(), text.size(), ('@' + path).c_str(), "t") != LUA_OK) {
    const std::string message = lua_tostring(state, -1);
    throw std::runtime_error(message.find(".lua:") == std::string::npos ? path + ":1: " + message
                                                                        : message);
  }
  std::string code;
  const auto write = [](lua_State* /*state*/, const void* bytes, std::size_t size, void* out) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
    return 0;
  };
  lua_dump(state, write, &code, 0);
  return code;
}

// Lua that raises the message.
std::string raising(std::string_view message) {
  std::string text = "error('";
  for (const char letter : message)
    text += '\\' + std::to_string(static_cast<unsigned char>(letter));
  return text + "', 0)";
}

// By path. A file with a mistake matters only if it is required.
using Mistakes = std::map<std::string, std::string>;

// Finds those that are required by a literal name, before any session can.
void refuse_if_required(const Program& program, const Mistakes& mistakes) {
  const ScriptFiles& files = program.script->files;
  std::vector<std::string> reached{files.entry};
  for (std::size_t next = 0; next < reached.size() && !mistakes.empty(); ++next) {
    const std::string path = reached[next];
    if (mistakes.contains(path)) throw std::runtime_error(mistakes.at(path));
    for (const std::string& name : required_names(files.texts.at(path))) {
      // What a comment says is not in the bytecode.
      if (program.bytecode.at(path).find(name) == std::string::npos) continue;
      for (const std::string& other : module_paths(name)) {
        if (files.texts.contains(other) && std::ranges::count(reached, other) == 0)
          reached.push_back(other);
      }
    }
  }
}

// A table doesn't know where it was written. So this looks for the keys that a message begins with,
// as in `config.width.min must be…`, one after the other, in the file that has most of them.
std::string place_of(const std::string& message, const ScriptFiles& files) {
  const std::string path = message.substr(0, message.find(' '));
  std::vector<std::string> keys;
  const std::regex key(R"([A-Za-z_]\w*)");
  for (std::sregex_iterator found(path.begin(), path.end(), key), end; found != end; ++found)
    keys.push_back(found->str());
  // The value or field that it objects to tells the entries of a list apart.
  if (std::smatch quoted; std::regex_search(message, quoted, std::regex(R"re("(\w+)")re")))
    keys.push_back(quoted[1]);

  std::string place = files.entry + ":1";
  int most_found = 0;
  for (const auto& [file, text] : files.texts) {
    if (is_data_file(file)) continue;
    std::size_t at = 0;
    int found = 0;
    for (const std::string& name : keys) {
      const std::regex written("\\b" + name + R"(\s*=|["'])" + name + R"(["'])");
      std::smatch match;
      if (!std::regex_search(text.begin() + static_cast<std::ptrdiff_t>(at), text.end(), match,
                             written))
        continue;
      at += static_cast<std::size_t>(match.position());
      ++found;
    }
    if (found < most_found + (file == files.entry ? 0 : 1)) continue;
    most_found = found;
    place = file + ':' +
            std::to_string(1 + std::ranges::count(std::string_view(text).substr(0, at), '\n'));
  }
  return place;
}

GameType read_game(const Slot& table, bool is_before_engine_3) {
  if (table.type() != LUA_TTABLE) throw RulesFault("the script must end with `return game`");
  GameType game{.about = read_about(table, is_before_engine_3),
                .describe_config = describe_record,
                .describe_action = describe_record};
  game.default_config = declared_config(table["config"]);
  game.default_action = declared_action(table["actions"]);
  for (const char* name : hook_names) {
    if (const Slot hook = table[name]; hook.given() && hook.type() != LUA_TFUNCTION)
      hook.refuse("a function");
  }
  game.has_best_action = table["best_action"].given();
  game.has_turn_timed_out = table["turn_timed_out"].given();
  if (const std::string mistake = kind_mistake(game); !mistake.empty()) throw RulesFault(mistake);
  if (const std::string mistake = control_mistake(game); !mistake.empty()) {
    throw RulesFault("look.controls: " + mistake.substr(mistake.find(": ") + 2));
  }
  return game;
}

GameType compile_for(Program base, Mistakes mistakes) {
  const auto program = std::make_shared<Program>(std::move(base));
  const ScriptFiles& files = program->script->files;
  // What it prints as it loads has been shown once.
  const auto print = program->host.print;
  if (program->is_before_engine_3) program->host.print = nullptr;
  Machine machine(*program);
  for (const auto& [path, text] : files.texts) {
    if (is_data_file(path)) continue;
    try {
      program->bytecode[path] = bytecode_of(machine.state(), path, text);
    } catch (const std::runtime_error& mistake) {
      mistakes.emplace(path, mistake.what());
      program->bytecode[path] = bytecode_of(machine.state(), path, raising(mistake.what()));
    }
  }
  lua_settop(machine.state(), 0);
  refuse_if_required(*program, mistakes);
  GameType game;
  try {
    load_game(machine);
  } catch (const RulesFault& fault) {
    throw std::runtime_error(fault.what());
  }
  try {
    Meter meter;
    game = machine.read(machine.state(), meter, [&] {
      return read_game(Slot(machine.state(), -1, ""), program->is_before_engine_3);
    });
  } catch (const RulesFault& fault) {
    throw std::runtime_error(place_of(fault.what(), files) + ": " + fault.what());
  }
  for (int kind = 0;
       const std::string_view name : std::any_cast<Record>(game.default_action).type->options) {
    if (game.role_of_kind(name) == ActionRole::move) program->move_kinds.push_back(kind);
    ++kind;
  }
  if (!program->is_before_engine_3) program->shared_code = std::make_shared<SharedCode>(*program);
  game.make = [program,
               usual = std::any_cast<Record>(game.default_action)](const std::any& config) {
    return make_rules(program, std::any_cast<Record>(config), usual);
  };
  game.script = program->script;
  program->host.print = print;
  return game;
}

}  // namespace

GameType compile(ScriptFiles files, const Host& host, int engine) {
  Mistakes mistakes;
  for (auto& [path, text] : files.texts) {
    require_utf8(path, path);
    try {
      text = as_plain_text(path, text);
    } catch (const std::runtime_error& mistake) {
      if (is_data_file(path)) throw;
      mistakes.emplace(path, mistake.what());
      text = raising(mistake.what());  // A store keeps only text.
    }
  }
  std::string digest = digest_of(files);
  const auto script = std::make_shared<const GameScript>(
      GameScript{std::move(files), std::move(digest),
                 LUA_VERSION_MAJOR "." LUA_VERSION_MINOR "." LUA_VERSION_RELEASE});
  const auto lists = std::make_shared<WordLists>();
  for (const auto& [path, text] : script->files.texts) {
    if (is_data_file(path)) (*lists)[path] = sorted_lines(text);
  }

  GameType game = compile_for({host, engine < 3, script, lists}, mistakes);
  if (engine < 3) return game;
  try {
    game.before_engine_3 =
        std::make_shared<const GameType>(compile_for({host, true, script, lists}, mistakes));
  } catch (const std::exception&) {
    return game;  // No session of those engines has run it.
  }
  return game;
}

}  // namespace gridstep::lua
