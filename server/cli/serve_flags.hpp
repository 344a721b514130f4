#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>
#include <sstream>
#include <string>

#include "server/cli/commands.hpp"

// The many flags of `serve`. A header, so that CLI11 is compiled only once, with program.cpp.
namespace gridstep::cli {

inline void add_operating_flags(CLI::App& flags, ServeOptions& options) {
  const std::map<std::string, std::int64_t> seconds_in{
      {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86'400}};
  flags.add_option("--sync", options.sync, "normal survives a killed process, full a power loss")
      ->check(CLI::IsMember({"normal", "full"}));
  flags
      .add_option("--retention", options.server.retention_seconds,
                  "Delete sessions unused for this long, such as 30d; 0 keeps all")
      ->transform(
          CLI::AsNumberWithUnit(seconds_in, CLI::AsNumberWithUnit::CASE_SENSITIVE).description(""))
      ->check(
          [](const std::string& text) { return text.starts_with('-') ? "can't be negative" : ""; })
      ->type_name("AGE");
  flags.add_option("--jwt-secret-file", options.jwt_secret_file,
                   "Require access tokens signed with this secret, and sign results");
  flags
      .add_option("--allow-origin", options.server.allowed_origins,
                  "Let web pages from this origin connect; * for any")
      ->delimiter(',');
  flags
      .add_option("--trusted-proxy", options.server.trusted_proxies,
                  "Believe X-Forwarded-For from this address or network")
      ->delimiter(',');
  flags
      .add_option("--advertise", options.server.advertise,
                  "With --store: where other nodes reach this one")
      ->type_name("HOST:PORT")
      ->check([](const std::string& address) {
        const std::size_t colon = address.find_last_not_of("0123456789");
        const bool fits = colon > 0 && colon < address.size() - 1 && address[colon] == ':';
        return fits ? "" : "must be HOST:PORT";
      });
  flags.add_option("--log-format", options.log.format)->check(CLI::IsMember({"text", "json"}));
  flags.add_option("--log-level", options.log.level)
      ->check(CLI::IsMember({"info", "warning", "error", "off"}));
}

inline std::vector<CLI::ConfigItem> read_flag_file(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw CLI::FileError::Missing(path);
  std::stringstream text;
  text << file.rdbuf();
  if (text.view().find('\0') != std::string::npos)
    throw CLI::FileError(path + ": save it as UTF-8");
  if (text.view().starts_with("\xEF\xBB\xBF")) text.seekg(3);
  return CLI::ConfigTOML().from_config(text);
}

/// Call last. A flag outranks its `GRIDSTEP_*` variable, and that outranks the file of `--config`.
inline void add_other_sources(CLI::App& flags) {
  const auto path = std::make_shared<std::string>();
  flags.add_option("--config", *path, "Read flags from this file, a line each: port = 8080");
  for (CLI::Option* option : flags.get_options()) {
    if (option == flags.get_help_ptr()) continue;
    std::string name = "GRIDSTEP_" + option->get_lnames().front();
    std::ranges::transform(name, name.begin(), [](unsigned char c) {
      return c == '-' ? '_' : static_cast<char>(std::toupper(c));
    });
    option->envname(name);
  }

  // CLI11 reads a file for the main program only, not for a command.
  flags.parse_complete_callback([&flags, path] {
    if (path->empty()) return;
    for (const CLI::ConfigItem& item : read_flag_file(*path)) {
      CLI::Option* option = flags.get_option_no_throw("--" + item.fullname());
      if (!option) throw CLI::FileError(*path + ": serve has no flag --" + item.fullname());
      if (option->count() > 0) continue;
      option->add_result(item.inputs);
      option->run_callback();
    }
  });
}

}  // namespace gridstep::cli
