#include "server/cli/program.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <iostream>
#include <memory>
#include <thread>

#include "core/lua/compile.hpp"
#include "proto/recording/lines.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/limit_flags.hpp"
#include "server/cli/serve_flags.hpp"
#include "server/cli/strict_flags.hpp"

// The only file that sees CLI11, which is slow to compile: it maps flags onto each command's
// options.
namespace gridstep {
namespace {

using namespace cli;

/// Each includes the one before.
enum class Runs { no_rules, rules, recordings };

class CommandLine {
 public:
  CommandLine(proto::Catalog& catalog, const OwnCommands& own)
      : app_("A headless, deterministic server for grid games."), catalog_(catalog), own_(own) {
    app_.set_version_flag("--version", "gridstep " GRIDSTEP_VERSION);
    app_.require_subcommand(0, 1);
    app_.option_defaults()->always_capture_default();
  }

  template <class Options>
  void add(const std::string& name, const std::string& help,
           Exit (*command)(const Options&, const proto::Catalog&),
           void (*add_flags)(CLI::App&, Options&), Runs runs = Runs::rules) {
    if (!command) return;
    auto options = std::make_shared<Options>();
    CLI::App* flags = app_.add_subcommand(name, help);
    if (runs >= Runs::rules && own_.allow_scripts) add_script_flags(*flags);
    if (runs == Runs::recordings) add_limit_flags(*flags, catalog_.recording_limits);
    add_flags(*flags, *options);
    make_strict(*flags);
    flags->callback([this, command, options, runs] {
      chosen_ = [this, command, options, runs] {
        if (runs >= Runs::rules && own_.allow_scripts) {
          own_.allow_scripts(catalog_, script_bytes_);
          tell_of_scripts(*options, scripts_.emplace(catalog_, script_paths_));
        }
        return command(*options, catalog_);
      };
    });
  }

  Exit run(int argc, char** argv) {
    try {
      if (argc > 0) app_.name(argv[0]);
      app_.parse(arguments_for_cli11(argc, argv));
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? Exit::fine : Exit::bad_call;
    }
    if (chosen_) return chosen_();
    std::cerr << app_.help();
    return Exit::bad_call;
  }

 private:
  void add_script_flags(CLI::App& flags) {
    flags
        .add_option("--script", script_paths_,
                    "A game in Lua: a file, or a folder with game.lua; may be repeated")
        ->type_name("PATH")
        ->default_str("")
        ->allow_extra_args(false);
    limit_adder(flags)("--max-script-bytes", script_bytes_, "A script's memory, in each session",
                       std::int64_t{1} << 40U);
  }

  static void tell_of_scripts(auto& options, const server::ScriptLoader& scripts) {
    if constexpr (requires { options.scripts; }) options.scripts = scripts.paths().size();
  }
  static void tell_of_scripts(ServeOptions& options, server::ScriptLoader& scripts) {
    if (!scripts.paths().empty()) options.server.scripts = &scripts;
  }

  CLI::App app_;
  proto::Catalog& catalog_;
  const OwnCommands& own_;
  std::vector<std::string> script_paths_;
  std::size_t script_bytes_ = lua::Host().memory_bytes;
  std::optional<server::ScriptLoader> scripts_;
  std::function<Exit()> chosen_;
};

void add_threads(CLI::App& flags, int& threads) {
  constexpr int most = 256;
  threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most);
  flags.add_option("--threads", threads, "How many threads share the work")
      ->check(CLI::Range(1, most));
}

void add_store(CLI::App& flags, std::string& data, std::string& store) {
  flags.add_option("--data", data, "The folder that holds the sessions")->type_name("DIR");
  flags.add_option("--store", store, "The PostgreSQL database that holds them instead")
      ->type_name("URL")
      ->check([](const std::string& url) {
        const bool fits = url.starts_with("postgresql://") || url.starts_with("postgres://");
        return fits ? "" : "must begin with postgresql://";
      });
}

// For the commands that read a store.
void add_store_to_read(CLI::App& flags, std::string& data, std::string& store) {
  add_store(flags, data, store);
  flags.get_option("--data")->excludes("--store");
}

// Where the server is set up by variables, the default folder isn't the one that is meant.
void default_to_servers_store(CLI::App& flags) {
  flags.parse_complete_callback([&flags] {
    if (flags.count("--data") + flags.count("--store") > 0) return;
    for (const char* flag : {"--data", "--store"}) {
      apply_variable(*flags.get_option(flag), IfEmpty::skip);
    }
  });
}

void add_time_span(CLI::App& flags, std::string& since, std::string& until) {
  flags
      .add_option(
          "--since", since,
          "Only sessions created from then on: 2027-01-31, a full time, or an age such as 7d")
      ->type_name("TIME");
  flags.add_option("--until", until, "Only those created before then")->type_name("TIME");
}

void add_address(CLI::App& flags, std::string& host, int& port) {
  flags.add_option("--host", host, "The address to listen on")->check(validator_from(require_host));
  flags.add_option("--port", port, "0 picks a free one")->check(CLI::Range(0, 65535));
}

CLI::Option* add_rules(CLI::App& flags, std::string& rules, const std::string& help) {
  const auto complaint = [](const std::string& text) {
    const bool is_number = !text.empty() && text.size() < 10 &&
                           text.find_first_not_of("0123456789") == std::string::npos;
    return std::string(is_number || text == "latest" ? "" : "must be a number or latest");
  };
  return flags.add_option("--rules", rules, help)->type_name("N|latest")->check(complaint);
}

CLI::Option* add_mistakes(CLI::App& flags, std::optional<int>& mistakes) {
  return flags
      .add_option("--mistakes", mistakes,
                  "The percentage of its moves that the greedy bot makes at random")
      ->check(CLI::Range(0, 100));
}

void add_game_choice(CLI::App& flags, GameChoice& choice, const std::string& otherwise) {
  flags.add_option("GAME", choice.game, "The game to play")->required();
  flags.add_option("--config", choice.config, "A JSON file, or - for standard input; " + otherwise)
      ->type_name("FILE");
  flags.add_option("--seats", choice.seats, "How many play; " + otherwise);
  flags.add_option("--seed", choice.seed, "Session N gets the seed SEED-N");
  add_rules(flags, choice.rules, "The version of the game");
}

void serve_flags(CLI::App& flags, ServeOptions& options) {
  add_address(flags, options.server.host, options.server.port);
  add_store(flags, options.data, options.store);
  add_threads(flags, options.server.threads);
  flags.add_option("--www", options.server.www, "A folder to serve in place of the web page")
      ->check(CLI::ExistingDirectory);
  add_operating_flags(flags, options);
  add_access_flags(flags, options);
  add_flags_for_calls(flags, options);
  add_limit_flags(flags, options.server.limits);
  add_other_sources(flags, options);
}

void sessions_flags(CLI::App& flags, SessionsOptions& options) {
  add_store_to_read(flags, options.data, options.store);
  default_to_servers_store(flags);
  flags.add_option("--player", options.player, "Only those with this player")
      ->check([](const std::string& name) { return name.empty() ? "must not be empty" : ""; });
  flags.add_option("--game", options.game, "Only those of this game");
  flags.add_option("--state", options.state, "Only those in this state")
      ->check(CLI::IsMember({"waiting", "running", "ended"}));
  flags.add_flag("--json", options.json, "Print a summary a line, as JSON");
}

void export_flags(CLI::App& flags, ExportOptions& options) {
  flags.add_option("ID", options.id, "The session's id, or its start")->required();
  add_store_to_read(flags, options.data, options.store);
  default_to_servers_store(flags);
  flags.add_flag("--frames", options.frames, "The full form, with every frame");
  flags.add_option("-o,--out", options.out, "Write to this file, not to standard output");
  flags
      .add_option("--source", options.source,
                  "Write the Lua script that it runs, not its recording")
      ->type_name("FOLDER")
      ->excludes("--frames")
      ->excludes("--out");
}

void backup_flags(CLI::App& flags, BackupOptions& options) {
  flags.add_option("FOLDER", options.copy, "The new folder for the copy")->required();
  add_store(flags, options.data, options.store);
  default_to_servers_store(flags);
  flags.get_option("--store")->group("");
}

void replay_flags(CLI::App& flags, ReplayOptions& options) {
  flags.add_option("FILE", options.file, "A recording")->required();
  CLI::Option* board = flags.add_flag("--board", options.board, "Print the board, not the frames");
  flags.add_option("--at", options.at, "The board after this tick, not the last")->needs(board);
  flags
      .add_option("--seat", options.seat, "What this seat was sent, or with public the spectators")
      ->type_name("N|public");
}

void verify_flags(CLI::App& flags, VerifyOptions& options) {
  flags.add_option("PATH", options.paths, "Recordings, and folders of *.jsonl");
  add_store_to_read(flags, options.data, options.store);
  flags.add_option("--game", options.game, "Of the stored sessions, only this game's");
  add_time_span(flags, options.since, options.until);
  flags.add_option("--junit", options.junit, "Write a JUnit report to this file");
  CLI::Option* update =
      flags.add_flag("--update", options.update, "Rewrite the files that differ or are incomplete");
  flags.add_flag("--force", options.force, "Even where an input's outcome or the end would change")
      ->needs(update);
  add_rules(flags, options.rules, "Move the files to this version of their game")->needs(update);
  flags.add_flag("--retime", options.retime, "Feed each input when the board has settled")
      ->needs(update);
  add_threads(flags, options.threads);
}

void simulate_flags(CLI::App& flags, SimulateOptions& options) {
  add_game_choice(flags, options.choice, "otherwise the game's default");
  flags.add_option("--sessions", options.sessions, "How many to play")
      ->check(CLI::Range(1, 1'000'000'000));
  flags
      .add_option("--bot", options.bot,
                  "Any legal action, or the game's best; random unless --mistakes is given")
      ->check(CLI::IsMember({"random", "greedy"}));
  flags.add_option("--max-ticks", options.max_ticks, "A session ends here at the latest")
      ->check(CLI::Range(Tick{1}, proto::highest_limits.ticks));
  flags.add_option("--stat", options.stat, "The stat for the histogram and --target, if not score");
  flags.add_option("--target", options.target, "Count a score of at least this as a win");
  flags.add_option("--out", options.out, "Keep a lean recording of each session")->type_name("DIR");
  flags.get_option("--config")
      ->description("A JSON file, a folder of them, or - for standard input");
  flags
      .add_option("--sweep", options.sweep,
                  "Play each value of an integer field, such as moves=10..30")
      ->type_name("FIELD=A..B[:STEP]");
  flags.add_flag("--fixed-seed", options.fixed_seed,
                 "Every session has the seed SEED; only the bot's choices vary");
  add_mistakes(flags, options.mistakes);
  flags
      .add_option("--expect-wins", options.expect_wins,
                  "Fail if a win rate lies outside these percentages")
      ->type_name("A..B");
  flags
      .add_option("--report", options.report,
                  "Write the curve and the histograms to this HTML file")
      ->type_name("FILE");
  flags.add_flag("--profile", options.profile, "List where a game in Lua spends its time");
  CLI::Option* json = flags.add_flag("--json", options.json, "Print the statistics as JSON");
  flags.add_flag("--csv", options.csv, "Print the table of win rates as CSV")->excludes(json);
  add_threads(flags, options.threads);
}

void report_flags(CLI::App& flags, ReportOptions& options) {
  flags.add_option("GAME", options.game, "The game whose levels are counted")->required();
  add_store_to_read(flags, options.data, options.store);
  default_to_servers_store(flags);
  add_time_span(flags, options.since, options.until);
  CLI::Option* json = flags.add_flag("--json", options.json, "Print the statistics as JSON");
  flags.add_flag("--csv", options.csv, "Print the table as CSV")->excludes(json);
  CLI::Option* page = flags
                          .add_option("--report", options.report,
                                      "Let a bot play too, and draw both in this HTML file")
                          ->type_name("FILE");
  flags.add_option("--sessions", options.sessions, "How many the bot plays of each level")
      ->check(CLI::Range(1, 1'000'000'000))
      ->needs(page);
  flags.add_option("--bot", options.bot, "Any legal action, or the game's best")
      ->check(CLI::IsMember({"random", "greedy"}))
      ->needs(page);
  add_mistakes(flags, options.mistakes)->needs(page);
  add_threads(flags, options.threads);
}

void fuzz_flags(CLI::App& flags, FuzzOptions& options) {
  const CLI::Range positive(1, 1'000'000'000);
  add_game_choice(flags, options.choice, "otherwise random");
  flags
      .add_option("--sessions", options.sessions,
                  "Stop after this many; " + std::to_string(default_fuzz_sessions) +
                      " unless --seconds is given")
      ->check(positive);
  flags.add_option("--seconds", options.seconds, "Stop after this time")->check(positive);
  flags.add_option("--out", options.out, "Where a failure's recording goes")->type_name("DIR");
  add_threads(flags, options.threads);
}

void view_flags(CLI::App& flags, ViewOptions& options) {
  flags.add_option("FILE", options.file, "A recording, or the start of a stored session's id")
      ->required();
  add_store_to_read(flags, options.data, options.store);
  default_to_servers_store(flags);
  add_address(flags, options.host, options.port);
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
  flags.add_flag("--ahead", plan.ahead, "Ask for turns to be sent ahead");
  flags.add_flag("--idle", plan.idle, "Stay connected, and make no move")->excludes("--think");
  flags.add_flag("--json", options.json, "Print the report as JSON");
}

void import_flags(CLI::App& flags, ImportOptions& options) {
  flags.add_option("MAP", options.map, "A .tmx, .tmj or .json file")->required();
  flags.add_option("--project", options.project, "The .tiled-project with the classes' defaults")
      ->check(CLI::ExistingFile);
  flags.add_option("--solid", options.solid, "A layer that makes the walls; may be repeated")
      ->type_name("LAYER")
      ->default_str("")
      ->allow_extra_args(false);
}

void new_flags(CLI::App& flags, NewOptions& options) {
  flags.add_option("NAME", options.folder, "The game's name, or a path that ends in it")
      ->required();
  flags.add_flag("--lua", options.lua, "With rules in Lua, which need no compiler");
  flags.add_option("--from", options.from, "A copy of this built-in game in Lua")
      ->type_name("GAME");
}

void publish_flags(CLI::App& flags, PublishOptions& options) {
  flags.add_option("GAME", options.game, "The game; it must have on_device")->required();
  flags.add_option("--out", options.out, "Where the site goes")->type_name("FOLDER")->required();
}

void check_flags(CLI::App& flags, CheckOptions& options) {
  flags.add_option("GAME", options.game, "By default those of --script, or else all");
  flags.add_option("--config", options.configs, "Check it with this config too; may be repeated")
      ->type_name("FILE")
      ->default_str("")
      ->allow_extra_args(false);
}

}  // namespace

int run_program(int argc, char** argv, std::vector<GameType> games) {
  return cli::run_program(argc, argv, std::move(games), {});
}

int cli::run_program(int argc, char** argv, std::vector<GameType> games, const OwnCommands& own) {
  try {
    proto::Catalog catalog(std::move(games));
    CommandLine line(catalog, own);
    line.add("serve", "Run the server", serve, serve_flags, Runs::recordings);
    line.add("sessions", "List the stored sessions", sessions, sessions_flags, Runs::no_rules);
    line.add("export", "Write a stored session's recording", export_session, export_flags);
    line.add("backup", "Copy a data folder, also while its server runs", backup, backup_flags,
             Runs::no_rules);
    line.add("replay", "Run a recording again and print its frames", replay, replay_flags,
             Runs::recordings);
    line.add("verify", "Run recordings again and compare", verify, verify_flags, Runs::recordings);
    line.add("view", "Show a recording in a browser", view, view_flags, Runs::recordings);
    line.add("simulate", "Let bots play, and print statistics", simulate, simulate_flags);
    line.add("report", "Print how people do in each level", report_on_play, report_flags);
    line.add("fuzz", "Play at random in search of bugs", fuzz, fuzz_flags);
    line.add("check", "Run the conformance suite on a game", own.check, check_flags);
    line.add("publish", "Write a game as a site that needs no server", own.publish, publish_flags);
    line.add("load", "Play many sessions on a server and time it", put_under_load, load_flags);
    line.add("import", "Print the dungeon config for a Tiled map", own.import_map, import_flags,
             Runs::no_rules);
    line.add("new", "Write a project for a game of your own", own.new_project, new_flags,
             Runs::no_rules);
    const Exit exit = line.run(argc, argv);
    if (!std::cout.flush()) throw std::runtime_error("can't write to standard output");
    return static_cast<int>(exit);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return static_cast<int>(Exit::bad_call);
  }
}

}  // namespace gridstep
