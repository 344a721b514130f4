#include "server/cli/program.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <iostream>
#include <memory>
#include <thread>

#include "server/cli/commands.hpp"

// The only file that sees CLI11, which is slow to compile: it maps flags onto each command's
// options.
namespace gridstep {
namespace {

using namespace cli;

class CommandLine {
 public:
  CommandLine() : app_("A headless, deterministic server for grid games.") {
    app_.set_version_flag("--version", "gridstep " GRIDSTEP_VERSION);
    app_.require_subcommand(0, 1);
    app_.option_defaults()->always_capture_default();
  }

  template <class Options>
  void add(const std::string& name, const std::string& help,
           Exit (*command)(const Options&, const proto::Catalog&),
           void (*add_flags)(CLI::App&, Options&)) {
    if (!command) return;
    auto options = std::make_shared<Options>();
    CLI::App* flags = app_.add_subcommand(name, help);
    add_flags(*flags, *options);
    flags->callback([this, command, options] {
      chosen_ = [command, options](const proto::Catalog& games) {
        return command(*options, games);
      };
    });
  }

  Exit run(int argc, char** argv, const proto::Catalog& catalog) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? Exit::fine : Exit::bad_call;
    }
    if (chosen_) return chosen_(catalog);
    std::cerr << app_.help();
    return Exit::bad_call;
  }

 private:
  CLI::App app_;
  std::function<Exit(const proto::Catalog&)> chosen_;
};

void add_threads(CLI::App& flags, int& threads) {
  constexpr int most = 256;
  threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most);
  flags.add_option("--threads", threads, "How many threads share the work")
      ->check(CLI::Range(1, most));
}

void add_data(CLI::App& flags, std::string& data) {
  flags.add_option("--data", data, "The folder that holds the sessions")->type_name("DIR");
}

void serve_flags(CLI::App& flags, ServeOptions& options) {
  flags.add_option("--host", options.server.host, "The address to listen on");
  flags.add_option("--port", options.server.port, "0 picks a free one")
      ->check(CLI::Range(0, 65535));
  add_data(flags, options.data);
  add_threads(flags, options.server.threads);
  flags.add_option("--allow-origin", options.server.allowed_origins,
                   "Let web pages from this origin connect; * for any");
}

void sessions_flags(CLI::App& flags, SessionsOptions& options) {
  add_data(flags, options.data);
}

void export_flags(CLI::App& flags, ExportOptions& options) {
  flags.add_option("ID", options.id, "The session")->required();
  add_data(flags, options.data);
  flags.add_flag("--frames", options.frames, "The full form, with every frame");
  flags.add_option("-o,--out", options.out, "Write to this file, not to standard output");
}

void replay_flags(CLI::App& flags, ReplayOptions& options) {
  flags.add_option("FILE", options.file, "A recording")->required();
  CLI::Option* board = flags.add_flag("--board", options.board, "Print the board, not the frames");
  flags.add_option("--at", options.at, "The board after this tick, not the last")->needs(board);
}

void verify_flags(CLI::App& flags, VerifyOptions& options) {
  flags.add_option("PATH", options.paths, "Recordings, and folders of *.jsonl")->required();
  flags.add_option("--junit", options.junit, "Write a JUnit report to this file");
  flags.add_flag("--update", options.update, "Rewrite the files that differ or are incomplete");
  add_threads(flags, options.threads);
}

void view_flags(CLI::App& flags, ViewOptions& options) {
  flags.add_option("FILE", options.file, "A recording")->required();
  flags.add_option("--host", options.host, "The address to listen on");
  flags.add_option("--port", options.port, "0 picks a free one")->check(CLI::Range(0, 65535));
  flags.add_flag("--no-open", options.no_open, "Only print the address; start no browser");
}

void load_flags(CLI::App& flags, LoadOptions& options) {
  load::Plan& plan = options.plan;
  flags.add_option("URL", plan.url, "The server, as it prints it: http://HOST:PORT")->required();
  flags.add_option("--game", options.game, "The game to play; by default the first");
  flags.add_option("--config", options.config, "The game's config, as JSON")->type_name("FILE");
  flags.add_option("--seed", options.seed, "What the sessions' seeds start with");
  flags.add_option("--sessions", plan.sessions, "How many play at once")
      ->check(CLI::Range(1, 1'000'000));
  flags.add_option("--spectators", plan.spectators, "How many watch each session")
      ->check(CLI::Range(0, 100'000));
  flags.add_option("--seconds", plan.seconds, "How long to measure")
      ->check(CLI::Range(0.1, 86'400.0));
  flags.add_option("--warm-up", plan.warm_up_seconds, "Seconds of play before that")
      ->check(CLI::Range(0.0, 86'400.0));
  flags.add_option("--think", plan.think, "The least and most milliseconds before a move")
      ->check(CLI::Range(1, 600'000))
      ->default_str("200 600");
  flags.add_flag("--idle", plan.idle, "Stay connected, and make no move");
  flags.add_flag("--json", options.json, "Print the report as JSON");
}

void import_flags(CLI::App& flags, ImportOptions& options) {
  flags.add_option("MAP", options.map, "A .tmx, .tmj or .json file")->required();
  flags.add_option("--solid", options.solid, "A layer that makes the walls; may be repeated")
      ->type_name("LAYER")
      ->default_str("")
      ->allow_extra_args(false);
}

void new_flags(CLI::App& flags, NewOptions& options) {
  flags.add_option("NAME", options.folder, "The game's name, or a path that ends in it")
      ->required();
}

}  // namespace

int run_program(int argc, char** argv, std::vector<GameType> games) {
  return cli::run_program(argc, argv, std::move(games), {});
}

int cli::run_program(int argc, char** argv, std::vector<GameType> games, const OwnCommands& own) {
  try {
    const proto::Catalog catalog(std::move(games));
    CommandLine line;
    line.add("serve", "Run the server", serve, serve_flags);
    line.add("sessions", "List the stored sessions", sessions, sessions_flags);
    line.add("export", "Write a stored session's recording", export_session, export_flags);
    line.add("replay", "Run a recording again and print its frames", replay, replay_flags);
    line.add("verify", "Run recordings again and compare", verify, verify_flags);
    line.add("view", "Show a recording in a browser", view, view_flags);
    line.add("load", "Play many sessions on a server and time it", put_under_load, load_flags);
    line.add("import", "Print the dungeon config for a Tiled map", own.import_map, import_flags);
    line.add("new", "Write a project for a game of your own", own.new_project, new_flags);
    const Exit exit = line.run(argc, argv, catalog);
    if (!std::cout.flush()) throw std::runtime_error("can't write to standard output");
    return static_cast<int>(exit);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return static_cast<int>(Exit::bad_call);
  }
}

}  // namespace gridstep
