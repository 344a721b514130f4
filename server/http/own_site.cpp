#include "server/http/own_site.hpp"

#include <fmt/format.h>

#include <fstream>
#include <memory>

#include "server/http/query.hpp"
#include "server/scripts/script_folder.hpp"

namespace gridstep::server {

std::optional<StaticFile> own_site_file(const std::filesystem::path& folder,
                                        const std::string& path) {
  namespace fs = std::filesystem;
  const std::string name =
      decode_segment(path.substr(1)) + (path.ends_with('/') ? "index.html" : "");
  const bool is_hidden =
      ('/' + name).find("/.") != std::string::npos && !name.starts_with(".well-known/");
  if (is_hidden || name.find('\0') != std::string::npos) return std::nullopt;

  std::error_code error;
  const fs::path file = fs::canonical(folder / name, error);
  const std::string_view type = content_type_of(file.native());
  if (error || type.empty() || !lies_within(file, folder) || !fs::is_regular_file(file, error))
    return std::nullopt;
  const auto in = std::make_shared<std::ifstream>(file, std::ios::binary | std::ios::ate);
  if (!*in) return std::nullopt;

  const auto size = static_cast<std::size_t>(in->tellg());
  const auto read = [in, name](std::size_t offset, std::size_t bytes) {
    std::string piece(bytes, '\0');
    if (!in->seekg(static_cast<std::streamoff>(offset)).read(piece.data(), std::ssize(piece)))
      throw std::runtime_error("can't read " + proto::excerpt(name) + " of --www to its end");
    return piece;
  };
  const auto changed = fs::last_write_time(file, error).time_since_epoch().count();
  return StaticFile{std::string(type),
                    fmt::format("{:x}-{:x}", size, static_cast<std::uint64_t>(changed)), size,
                    read};
}

}  // namespace gridstep::server
