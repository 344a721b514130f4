#pragma once

#include <CLI/CLI.hpp>
#include <memory>
#include <string>
#include <vector>

#include "server/cli/commands.hpp"
#include "server/cli/flag_sources.hpp"
#include "server/cli/origins.hpp"
#include "server/cli/secret_file.hpp"
#include "server/cli/strict_flags.hpp"
#include "server/net/addresses.hpp"

// The many flags of `serve`. A header, so that CLI11 is compiled only once, with program.cpp.
namespace gridstep::cli {

inline void add_operating_flags(CLI::App& flags, ServeOptions& options) {
  flags.add_option("--sync", options.sync, "normal survives a killed process, full a power loss")
      ->check(CLI::IsMember({"normal", "full"}));
  flags
      .add_option("--retention", options.server.retention_seconds,
                  "Delete sessions unused for this long, such as 30d; 0 keeps all")
      ->transform(validator_from([](std::string& age) { age = std::to_string(read_age(age)); }))
      ->type_name("AGE");
  flags
      .add_option("--abandon-after", options.server.limits.abandon_seconds,
                  "End sessions that no seat has been connected to for this long; 0 never does")
      ->transform(validator_from([](std::string& age) { age = std::to_string(read_age(age)); }))
      ->type_name("AGE");
  flags
      .add_option("--advertise", options.server.advertise,
                  "With --store: where other nodes reach this one")
      ->type_name("HOST:PORT")
      ->check(validator_from(require_host_and_port));
  flags.add_flag("--watch", options.server.watches,
                 "For development: load scripts as they are saved, and show them on the page");
  flags.add_option("--log-format", options.log.format)->check(CLI::IsMember({"text", "json"}));
  flags.add_option("--log-level", options.log.level)
      ->check(CLI::IsMember({"info", "warning", "error", "off"}));
}

inline void add_access_flags(CLI::App& flags, ServeOptions& options) {
  flags
      .add_option_function<std::string>(
          "--jwt-secret-file",
          [&options](const std::string& path) {
            options.server.access.secret = read_secret_file(path, options.warnings);
          },
          "Require access tokens signed with this secret, and sign results")
      ->type_name("FILE");
  flags
      .add_option_function<std::vector<std::string>>(
          "--jwks-file",
          [&options](const std::vector<std::string>& paths) {
            options.server.access.keys = std::make_shared<server::PublicKeys>(paths);
          },
          "Require access tokens, and accept those that these keys have signed")
      ->delimiter(',')
      ->type_name("FILE");
  flags.add_option("--jwt-issuer", options.server.access.issuer, "The iss of every access token");
  flags.add_option("--jwt-audience", options.server.access.audience,
                   "An aud of every access token");
  flags
      .add_option_function<std::string>(
          "--admin-key-file",
          [&options](const std::string& path) { options.server.admin_key = read_admin_key(path); },
          "Open /admin/ to requests with this key")
      ->type_name("FILE");
  flags
      .add_option_function<std::vector<std::string>>(
          "--allow-origin",
          [&options](const std::vector<std::string>& origins) {
            options.server.allowed_origins = origin_headers_for(origins);
          },
          "Let web pages from this origin connect; * for any")
      ->delimiter(',')
      ->check(validator_from([](const std::string& origin) { origin_headers_for({origin}); }));
  flags
      .add_option("--trusted-proxy", options.server.trusted_proxies,
                  "Believe X-Forwarded-For from this address or network")
      ->delimiter(',')
      ->check(validator_from(
          [](const std::string& proxy) { const server::Addresses trial(std::vector{proxy}); }));
}

inline void note_unused_flags(const CLI::App& flags, std::vector<std::string>& warnings) {
  const bool in_cluster = flags.count("--store") > 0;
  for (const std::string flag : {"--data", "--sync"}) {
    if (in_cluster && flags.count(flag) > 0) warnings.push_back(flag + " is ignored with --store");
  }
  const bool has_keys = flags.count("--jwks-file") > 0;
  for (const std::string flag : {"--jwt-issuer", "--jwt-audience"}) {
    if (has_keys && flags.count(flag) == 0) {
      warnings.push_back("without " + flag +
                         ", tokens that the login service made for others get in");
    }
    if (!has_keys && flags.count("--jwt-secret-file") == 0 && flags.count(flag) > 0) {
      throw std::runtime_error(flag + " needs --jwks-file or --jwt-secret-file");
    }
  }
  if (!in_cluster && flags.count("--advertise") > 0) {
    warnings.emplace_back("--advertise is ignored without --store");
  }
}

inline void add_other_sources(CLI::App& flags, std::vector<std::string>& warnings) {
  const auto file = std::make_shared<std::vector<Setting>>();
  flags
      .add_option_function<std::string>(
          "--config", [file](const std::string& path) { *file = read_flag_file(path); },
          "Read flags from this file, a line each: port = 8080")
      ->type_name("FILE");
  flags.footer("Each flag can also be a variable: --max-sessions is GRIDSTEP_MAX_SESSIONS.");
  flags.parse_complete_callback([&flags, file, &warnings] {
    FlagSources(flags, *file, warnings).fill_in_unset_flags();
    note_unused_flags(flags, warnings);
  });
}

}  // namespace gridstep::cli
