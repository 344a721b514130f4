#include "server/cli/secret_file.hpp"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <stdexcept>

#include "server/access/small_file.hpp"
#include "server/access/webhook_signature.hpp"

namespace gridstep::cli {
namespace {

constexpr std::size_t shortest = 32;  // RFC 7518 asks for a key as long as the hash.
constexpr std::size_t longest_key = 4096;

[[noreturn]] void refuse_secret(const std::string& path, const std::string& wanted) {
  throw std::runtime_error("the secret in " + path + " must " + wanted +
                           "; `openssl rand -hex 32` makes a good one");
}

std::string read_one_line(const std::string& path) {
  std::string secret = server::read_small_file(path);
  if (secret.starts_with("\xFF\xFE") || secret.starts_with("\xFE\xFF")) {
    refuse_secret(path, "be saved as UTF-8, not as UTF-16");
  }
  if (secret.starts_with("\xEF\xBB\xBF")) secret.erase(0, 3);
  boost::trim_if(secret, boost::is_any_of(" \t\r\n"));
  // The backend's copy may have other line ends, or none.
  if (secret.find_first_of("\r\n") != std::string::npos) refuse_secret(path, "be one line");
  return secret;
}

}  // namespace

std::string read_secret_file(const std::string& path) {
  std::string secret = read_one_line(path);
  if (secret.size() < shortest) refuse_secret(path, "have at least 32 bytes");
  return secret;
}

std::string read_admin_key(const std::string& path) {
  std::string key = read_secret_file(path);
  if (!std::ranges::all_of(key, [](char c) { return c >= ' ' && c <= '~'; })) {
    refuse_secret(path, "be printable ASCII");
  }
  if (key.size() > longest_key) refuse_secret(path, "have at most 4096 bytes");
  return key;
}

std::string read_webhook_key(const std::string& path) try {
  return server::webhook_key(read_one_line(path));
} catch (const std::invalid_argument& wanted) {
  refuse_secret(path, wanted.what());
}

}  // namespace gridstep::cli
