#include "server/cli/lua_host.hpp"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <chrono>
#include <ctime>

#include "core/lua/compile.hpp"
#include "proto/json/json.hpp"
#include "server/cli/profile.hpp"
#include "server/cli/program.hpp"
#include "server/system/watchdog.hpp"

namespace gridstep::cli {
namespace {

// Not the wall clock's, or a busy machine would abort sessions.
std::int64_t thread_microseconds() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::int64_t{time.tv_sec} * 1'000'000 + time.tv_nsec / 1000;
}

std::int64_t steady_microseconds() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::microseconds(1);
}

void print(std::string_view line) {
  spdlog::info("print: {}", proto::quoted(line));
}

}  // namespace

void allow_lua(proto::Catalog& catalog, std::size_t bytes) {
  // Until `serve` starts its log. Standard output is for frames and reports.
  spdlog::set_default_logger(spdlog::stderr_logger_mt("plain"));
  spdlog::set_pattern("%v");
  const lua::Host host{.memory_bytes = bytes,
                       .thread_microseconds = thread_microseconds,
                       .print = print,
                       .steady_microseconds = steady_microseconds,
                       .watch = server::watch_this_thread,
                       .sample = Profile::take_sample};
  catalog.compile = [host](ScriptFiles files, int engine) {
    return lua::compile(std::move(files), host, engine);
  };
}

}  // namespace gridstep::cli

int gridstep::with_lua::run_program(int argc, char** argv, std::vector<GameType> games) {
  return cli::run_program(argc, argv, std::move(games), {.allow_scripts = cli::allow_lua});
}
