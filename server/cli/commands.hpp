#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "proto/wire/catalog.hpp"
#include "server/cli/game_choice.hpp"
#include "server/cli/logging.hpp"
#include "server/server.hpp"
#include "server/tools/load/swarm.hpp"

// One function and one source file a command. Whatever one throws is printed, with exit code 2.
namespace gridstep::cli {

enum class Exit { fine = 0, failed = 1, bad_call = 2 };

inline constexpr const char* default_data = "./gridstep-data";

struct ServeOptions {
  server::ServerOptions server;
  std::string data = default_data;
  /// A PostgreSQL URL, in place of `data`.
  std::string store;
  std::string sync = "full";
  LogOptions log;
};
Exit serve(const ServeOptions& options, const proto::Catalog& catalog);

struct SessionsOptions {
  std::string data = default_data;
  /// A PostgreSQL URL, in place of `data`.
  std::string store;
  /// Each is empty for any.
  std::string player;
  std::string game;
  std::string state;
  bool json = false;
};
Exit sessions(const SessionsOptions& options, const proto::Catalog& catalog);

struct ExportOptions {
  std::string id;
  std::string data = default_data;
  /// A PostgreSQL URL, in place of `data`.
  std::string store;
  bool frames = false;
  /// A folder for its script, in place of the recording.
  std::string source;
  /// Empty for standard output.
  std::string out;
};
Exit export_session(const ExportOptions& options, const proto::Catalog& catalog);

struct BackupOptions {
  /// The new folder.
  std::string copy;
  std::string data = default_data;
  /// Taken only to say what backs up PostgreSQL instead.
  std::string store;
};
Exit backup(const BackupOptions& options, const proto::Catalog& catalog);

struct ReplayOptions {
  std::string file;
  bool board = false;
  std::optional<Tick> at;
  /// A number or `public`. Empty for the truth.
  std::string seat;
};
Exit replay(const ReplayOptions& options, const proto::Catalog& catalog);

struct VerifyOptions {
  std::vector<std::string> paths;
  /// Either stands in place of the paths, and the next three then narrow its sessions down.
  std::string data;
  std::string store;
  std::string game;
  std::string since;
  std::string until;
  /// How often `--script` was given.
  std::size_t scripts = 0;
  std::string junit;
  bool update = false;
  bool force = false;
  bool retime = false;
  /// A number or `latest`. Empty leaves each recording with its own.
  std::string rules;
  int threads = 1;
};
Exit verify(const VerifyOptions& options, const proto::Catalog& catalog);

struct ViewOptions {
  /// Or the start of a stored session's id.
  std::string file;
  std::string data = default_data;
  /// A PostgreSQL URL, in place of `data`.
  std::string store;
  std::string host = "127.0.0.1";
  int port = 0;
  bool no_open = false;
};
Exit view(const ViewOptions& options, const proto::Catalog& given);

struct SimulateOptions {
  GameChoice choice;
  std::int64_t sessions = 1000;
  /// Empty for `random`, or with `mistakes` for `greedy`.
  std::string bot;
  std::optional<int> mistakes;
  bool fixed_seed = false;
  /// These three are empty if they aren't given.
  std::string sweep;
  std::string expect_wins;
  std::string report;
  bool csv = false;
  bool profile = false;
  Tick max_ticks = 20 * 60 * ticks_per_second;
  /// Empty for `score`, if the game has one.
  std::string stat;
  std::optional<std::int64_t> target;
  /// Empty to keep no recordings.
  std::string out;
  bool json = false;
  int threads = 1;
};
Exit simulate(const SimulateOptions& options, const proto::Catalog& catalog);

struct ReportOptions {
  std::string game;
  std::string data = default_data;
  /// A PostgreSQL URL, in place of `data`.
  std::string store;
  /// Each is empty for no bound.
  std::string since;
  std::string until;
  bool csv = false;
  bool json = false;
  /// An HTML file, or empty. Only for that does the bot play.
  std::string report;
  std::int64_t sessions = 200;
  std::string bot = "greedy";
  std::optional<int> mistakes;
  int threads = 1;
};
Exit report_on_play(const ReportOptions& options, const proto::Catalog& catalog);

inline constexpr std::int64_t default_fuzz_sessions = 300;

struct FuzzOptions {
  GameChoice choice;
  std::optional<std::int64_t> sessions;
  std::optional<int> seconds;
  std::string out = ".";
  int threads = 1;
};
Exit fuzz(const FuzzOptions& options, const proto::Catalog& catalog);

struct LoadOptions {
  load::Plan plan;
  /// Empty for the first that the program has.
  std::string game;
  /// A file. Empty for the game's defaults.
  std::string config;
  std::string seed = "load";
  bool json = false;
};
Exit put_under_load(const LoadOptions& options, const proto::Catalog& catalog);

struct ImportOptions {
  std::string map;
  std::vector<std::string> solid;
  std::string project;
};
Exit import_map(const ImportOptions& options, const proto::Catalog& catalog);

struct CheckOptions {
  /// Empty for those of `--script`, or with none of them for all.
  std::string game;
  std::vector<std::string> configs;
  /// How often `--script` was given.
  std::size_t scripts = 0;
};
Exit check(const CheckOptions& options, const proto::Catalog& catalog);

struct PublishOptions {
  std::string game;
  std::string out;
};
Exit publish(const PublishOptions& options, const proto::Catalog& catalog);

struct NewOptions {
  std::string folder;
  bool lua = false;
  /// A built-in game to copy, or empty.
  std::string from;
};
Exit new_project(const NewOptions& options, const proto::Catalog& catalog);

}  // namespace gridstep::cli
