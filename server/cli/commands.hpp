#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "proto/catalog.hpp"
#include "server/load/swarm.hpp"
#include "server/net/server.hpp"

// One function and one source file a command. Whatever one throws is printed, with exit code 2.
namespace gridstep::cli {

enum class Exit { fine = 0, failed = 1, bad_call = 2 };

inline constexpr const char* default_data = "./gridstep-data";

struct ServeOptions {
  server::ServerOptions server;
  std::string data = default_data;
};
Exit serve(const ServeOptions& options, const proto::Catalog& catalog);

struct SessionsOptions {
  std::string data = default_data;
};
Exit sessions(const SessionsOptions& options, const proto::Catalog& catalog);

struct ExportOptions {
  std::string id;
  std::string data = default_data;
  bool frames = false;
  /// Empty for standard output.
  std::string out;
};
Exit export_session(const ExportOptions& options, const proto::Catalog& catalog);

struct ReplayOptions {
  std::string file;
  bool board = false;
  std::optional<Tick> at;
};
Exit replay(const ReplayOptions& options, const proto::Catalog& catalog);

struct VerifyOptions {
  std::vector<std::string> paths;
  std::string junit;
  bool update = false;
  int threads = 1;
};
Exit verify(const VerifyOptions& options, const proto::Catalog& catalog);

struct ViewOptions {
  std::string file;
  std::string host = "127.0.0.1";
  int port = 0;
  bool no_open = false;
};
Exit view(const ViewOptions& options, const proto::Catalog& catalog);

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
};
Exit import_map(const ImportOptions& options, const proto::Catalog& catalog);

struct NewOptions {
  std::string folder;
};
Exit new_project(const NewOptions& options, const proto::Catalog& catalog);

}  // namespace gridstep::cli
