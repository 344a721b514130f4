#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "server/http/static_files.hpp"

namespace gridstep::server {

/// A file of the folder that `--www` names. There is none for a path that leads outside it, is
/// hidden, or is of a kind that no web page loads. It may block.
std::optional<StaticFile> own_site_file(const std::filesystem::path& folder,
                                        const std::string& path);

}  // namespace gridstep::server
