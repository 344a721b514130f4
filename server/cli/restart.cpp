#include "server/cli/restart.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <vector>

namespace gridstep::cli {
namespace {

std::vector<std::string> arguments_without_port() {
  std::ifstream file("/proc/self/cmdline", std::ios::binary);
  std::vector<std::string> arguments;
  for (std::string argument; std::getline(file, argument, '\0');) {
    if (argument == "--port") {
      std::getline(file, argument, '\0');
    } else if (!argument.starts_with("--port=")) {
      arguments.push_back(argument);
    }
  }
  return arguments;
}

}  // namespace

void restart_on_port(const std::string& port) {
  std::vector<std::string> arguments = arguments_without_port();
  arguments.push_back("--port=" + port);
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  ::closefrom(STDERR_FILENO + 1);
  // By its path it keeps its name. The link still works when a deploy has replaced the file.
  ::execv(std::filesystem::read_symlink("/proc/self/exe").c_str(), pointers.data());
  ::execv("/proc/self/exe", pointers.data());
  throw std::system_error(errno, std::generic_category(), "can't start again");
}

}  // namespace gridstep::cli
