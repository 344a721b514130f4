#pragma once

#include <string>

namespace gridstep::cli {

/// The file's one line, without the byte order mark and the white space that an editor may add.
std::string read_secret_file(const std::string& path);

/// The same, but it must fit an HTTP header.
std::string read_admin_key(const std::string& path);

/// The bytes that a webhook's secret stands for.
std::string read_webhook_key(const std::string& path);

}  // namespace gridstep::cli
