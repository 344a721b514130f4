#pragma once

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <memory>
#include <string>
#include <vector>

#include "server/cli/commands.hpp"
#include "server/cli/flag_sources.hpp"
#include "server/cli/secret_file.hpp"
#include "server/cli/strict_flags.hpp"
#include "server/http/origins.hpp"
#include "server/net/addresses.hpp"
#include "server/system/service_url.hpp"

// The many flags of `serve`. A header, so that CLI11 is compiled only once, with program.cpp.
namespace gridstep::cli {

inline void add_operating_flags(CLI::App& flags, ServeOptions& options) {
  flags
      .add_option("--sync", options.sync,
                  "full survives a power loss, normal only a killed process")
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

inline server::PublicKeys& keys_of(ServeOptions& options) {
  std::shared_ptr<server::PublicKeys>& keys = options.server.access.keys;
  if (!keys) keys = std::make_shared<server::PublicKeys>();
  return *keys;
}

inline void add_flags_for_calls(CLI::App& flags, ServeOptions& options) {
  const CLI::Validator service_url = validator_from([](std::string& url) {
    boost::trim(url);
    const server::ServiceUrl trial(url);
  });
  flags
      .add_option_function<std::vector<std::string>>(
          "--jwks-url",
          [&options](const std::vector<std::string>& urls) {
            for (const std::string& url : urls)
              keys_of(options).add_url({url, server::ServiceUrl(url).shown});
          },
          "As --jwks-file, with keys that are fetched from a login service")
      ->delimiter(',')
      ->transform(service_url)
      ->type_name("URL");
  flags
      .add_option("--webhook-url", options.server.webhooks.url,
                  "Post each result, and each turn of a game over days, to this address")
      ->transform(service_url)
      ->type_name("URL");
  flags
      .add_option_function<std::vector<std::string>>(
          "--webhook-secret-file",
          [&options](const std::vector<std::string>& paths) {
            for (const std::string& path : paths)
              options.server.webhooks.keys.push_back(read_webhook_key(path));
          },
          "Sign webhooks with this secret; give two while you change it")
      ->delimiter(',')
      ->type_name("FILE");
}

inline void add_access_flags(CLI::App& flags, ServeOptions& options) {
  flags
      .add_option_function<std::string>(
          "--jwt-secret-file",
          [&options](const std::string& path) {
            options.server.access.secret = read_secret_file(path);
          },
          "Require access tokens signed with this secret, and sign results")
      ->type_name("FILE");
  flags
      .add_option_function<std::vector<std::string>>(
          "--jwks-file",
          [&options](const std::vector<std::string>& paths) {
            for (const std::string& path : paths) keys_of(options).add_file(path);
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
            options.server.allowed_origins = origins;
            std::erase(options.server.allowed_origins, "");
          },
          "Let web pages from this origin connect; * for any")
      ->delimiter(',')
      ->transform(validator_from([](std::string& origin) {
        boost::trim(origin);
        if (!origin.empty()) origin = server::normalized_origin(origin);
      }));
  flags
      .add_option("--trusted-proxy", options.server.trusted_proxies,
                  "Believe X-Forwarded-For from this address or network")
      ->delimiter(',')
      ->check(validator_from(
          [](const std::string& proxy) { const server::Addresses trial(std::vector{proxy}); }));
}

inline void refuse_conflicts(const CLI::App& flags, const ServeOptions& options) {
  const auto has = [&](const char* flag) { return flags.count(flag) > 0; };
  const auto refuse_if = [](bool is_wrong, const std::string& cause) {
    if (is_wrong) throw std::runtime_error(cause);
  };
  refuse_if(has("--store") && has("--data"),
            "--data and --store both say where the sessions are; give only one");
  refuse_if(has("--store") && has("--sync"),
            "--sync is for --data; with --store, every commit waits for the database's disk");
  refuse_if(has("--advertise") && !has("--store"), "--advertise needs --store");

  refuse_if(has("--webhook-url") && !has("--webhook-secret-file"),
            "--webhook-url needs --webhook-secret-file; `openssl rand -hex 32` makes a secret");
  refuse_if(has("--webhook-secret-file") && !has("--webhook-url"),
            "--webhook-secret-file needs --webhook-url");

  const bool takes_tokens = has("--jwks-file") || has("--jwks-url") || has("--jwt-secret-file");
  for (const char* keys : {"--jwks-file", "--jwks-url"}) {
    refuse_if(has(keys) && !(has("--jwt-issuer") && has("--jwt-audience")),
              std::string(keys) +
                  " needs both --jwt-issuer and --jwt-audience, since a login service may "
                  "sign other projects' tokens with the same keys");
  }
  refuse_if(!takes_tokens && (has("--jwt-issuer") || has("--jwt-audience")),
            "--jwt-issuer or --jwt-audience needs --jwks-file, --jwks-url or --jwt-secret-file");
  refuse_if(options.server.access.audience.starts_with("envName:"),
            "--jwt-audience: other Unity projects have environments of that name too; give "
            "upid:PROJECT_ID or envId:ENVIRONMENT_ID");
  refuse_if(options.server.watches && (takes_tokens || has("--store")),
            "--watch lets any client copy a secret seed, so it can't go with --jwt-secret-file, "
            "--jwks-file, --jwks-url or --store; without it, SIGHUP loads changed scripts");
}

inline void add_other_sources(CLI::App& flags, ServeOptions& options) {
  const auto file = std::make_shared<std::vector<Setting>>();
  flags
      .add_option_function<std::string>(
          "--config", [file](const std::string& path) { *file = read_flag_file(path); },
          "Read flags from this TOML file, a line each: port = 8080")
      ->type_name("FILE");
  flags.footer("Each flag can also be a variable: --max-sessions is GRIDSTEP_MAX_SESSIONS.");
  flags.parse_complete_callback([&flags, file, &options] {
    fill_in_unset_flags(flags, *file);
    refuse_conflicts(flags, options);
    // OpenSSL's own variable, which libcurl passes over.
    if (const auto named = environment().find("SSL_CERT_FILE"); named != environment().end())
      options.server.ca_file = named->second;
  });
}

}  // namespace gridstep::cli
