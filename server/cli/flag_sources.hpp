#pragma once

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "server/cli/flag_file.hpp"

// Flags that come from `GRIDSTEP_*` variables and from the file of `--config`. A header, so that
// CLI11 is compiled only once, with program.cpp.
namespace gridstep::cli {

/// CLI11 can read variables too, but passes over empty ones and blames the flag for wrong ones.
class FlagSources {
 public:
  /// `file` is filled when `--config` is set, which a variable may yet do.
  FlagSources(CLI::App& flags, const std::vector<Setting>& file, std::vector<std::string>& warnings)
      : flags_(flags), file_(file), warnings_(warnings) {}

  /// A flag outranks its variable, and that outranks the file.
  void fill_in_unset_flags() {
    apply_variables();
    apply_file();
    for (const auto& [variable, option] : empty_variables_) {
      if (option->count() == 0) report_empty(variable);
    }
  }

 private:
  static std::string variable_for(const CLI::Option& option) {
    std::string name = "GRIDSTEP_" + option.get_lnames().front();
    std::ranges::transform(name, name.begin(), [](unsigned char c) {
      return c == '-' ? '_' : static_cast<char>(std::toupper(c));
    });
    return name;
  }

  static bool takes_a_list(const CLI::Option& option) { return option.get_expected_max() > 1; }

  static void set(CLI::Option& option, const std::vector<std::string>& values,
                  const std::string& source) {
    if (values.size() != 1 && !takes_a_list(option)) {
      throw std::runtime_error(source +
                               ": takes one value; one with a space or a comma needs quotes");
    }
    for (const std::string& value : values) {
      if (value.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos) {
        throw std::runtime_error(source + ": has a line break or a NUL in it");
      }
    }
    try {
      option.add_result(values);
      if (option.count() > 0) option.run_callback();
    } catch (const std::exception& error) {
      std::string cause = error.what();
      if (const std::string flag = option.get_name() + ": "; cause.starts_with(flag)) {
        cause.erase(0, flag.size());
      }
      throw std::runtime_error(source + ": " + cause);
    }
  }

  void apply_variables() {
    std::map<std::string, CLI::Option*> options;
    for (CLI::Option* option : flags_.get_options()) {
      if (option != flags_.get_help_ptr()) options[variable_for(*option)] = option;
    }
    for (char** entry = environ; *entry; ++entry) {
      const std::string text = *entry;
      const std::string variable = text.substr(0, text.find('='));
      const std::string value = text.substr(text.find('=') + 1);
      const auto known = options.find(variable);
      if (known == options.end()) {
        report_unknown(variable);
      } else if (value.empty()) {
        empty_variables_.insert(*known);
      } else if (known->second->count() == 0) {
        const bool is_link = variable == "GRIDSTEP_PORT" && value.starts_with("tcp://");
        set(*known->second, {value}, is_link ? variable + service_link_hint : variable);
      }
    }
  }

  void apply_file() {
    std::set<const CLI::Option*> in_file;
    const CLI::Option* previous = nullptr;
    bool outranked = false;
    for (const Setting& setting : file_) {
      const std::string source = setting.place + ": " + setting.name;
      CLI::Option* option = flags_.get_option_no_throw("--" + setting.name);
      if (!option)
        throw std::runtime_error(setting.place + ": serve has no flag --" + setting.name);
      if (setting.name == "config" || setting.name == "help") {
        throw std::runtime_error(source + ": can't be set in the file");
      }
      const bool continues_list = option == previous && takes_a_list(*option);
      if (!continues_list) {
        if (!in_file.insert(option).second) throw std::runtime_error(source + ": is set twice");
        outranked = option->count() > 0;
      }
      if (!outranked) set(*option, setting.values, source);
      previous = option;
    }
  }

  void report_unknown(const std::string& variable) {
    const bool from_kubernetes =
        variable.starts_with("GRIDSTEP_PORT_") || variable.starts_with("GRIDSTEP_SERVICE_");
    if (variable.starts_with("GRIDSTEP_") && !from_kubernetes) {
      warnings_.push_back(variable + " is ignored: serve has no such flag");
    }
  }

  void report_empty(const std::string& variable) {
    // Their defaults would let everyone in, or keep the sessions elsewhere or less safely.
    const std::set<std::string> vital{"GRIDSTEP_CONFIG",     "GRIDSTEP_DATA",
                                      "GRIDSTEP_JWKS_FILE",  "GRIDSTEP_JWT_AUDIENCE",
                                      "GRIDSTEP_JWT_ISSUER", "GRIDSTEP_JWT_SECRET_FILE",
                                      "GRIDSTEP_STORE",      "GRIDSTEP_SYNC"};
    if (vital.contains(variable)) {
      throw std::runtime_error(variable + ": can't be empty; give it a value, or unset it");
    }
    warnings_.push_back(variable + " is ignored: it is empty");
  }

  static constexpr const char* service_link_hint =
      " (Kubernetes sets it for a service named gridstep; --port outranks it)";

  CLI::App& flags_;
  const std::vector<Setting>& file_;
  std::vector<std::string>& warnings_;
  std::map<std::string, CLI::Option*> empty_variables_;
};

}  // namespace gridstep::cli
