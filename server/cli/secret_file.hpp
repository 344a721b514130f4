#pragma once

#include <string>
#include <vector>

namespace gridstep::cli {

/// The file's bytes without their final line breaks. What an editor may have added stays part of
/// the secret, since any bytes are a valid one, but it adds to `warnings`.
std::string read_secret_file(const std::string& path, std::vector<std::string>& warnings);

/// It must fit an HTTP header, so what an editor may have put round it is left out.
std::string read_admin_key(const std::string& path);

}  // namespace gridstep::cli
