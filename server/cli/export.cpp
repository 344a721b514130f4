#include "server/replay/recording_export.hpp"

#include <fmt/format.h>
#include <iostream>

#include "proto/json/json.hpp"
#include "server/cli/atomic_file.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/stores.hpp"
#include "server/scripts/stored_scripts.hpp"

namespace gridstep::cli {
namespace {

server::LogReader open_log(server::Store& store, const ExportOptions& options) {
  const std::vector<std::string> ids = options.id.empty() || !server::is_plain_name(options.id)
                                           ? std::vector<std::string>()
                                           : store.starting_with(options.id, 3);
  if (ids.size() == 1) return {store, ids.front()};
  const std::string where = options.store.empty() ? options.data : "the database";
  if (ids.empty()) {
    throw std::runtime_error(
        fmt::format("there is no session {} in {}", proto::excerpt(options.id), where));
  }
  throw std::runtime_error(fmt::format("several sessions in {} begin with {}, such as {}", where,
                                       proto::excerpt(options.id), fmt::join(ids, ", ")));
}

void export_script(server::LogReader& log, const std::filesystem::path& folder) {
  const std::string digest = proto::script_in(log.info().header);
  if (digest.empty()) throw std::runtime_error("the session's game is no script");
  const std::optional<ScriptFiles> files = server::stored_script(*log.store(), digest);
  if (!files) throw std::runtime_error("the store doesn't have the script " + digest);
  // Any other Lua file there would become a part of it.
  if (std::filesystem::exists(folder) && !std::filesystem::is_empty(folder)) {
    throw std::runtime_error(folder.string() + " exists and is not an empty folder");
  }
  for (const auto& file : files->texts) {
    std::filesystem::create_directories((folder / file.first).parent_path());
    write_atomically(folder / file.first, [&](std::ostream& out) { out << file.second; });
  }
  std::cout << "Wrote the script " << digest << ". Run it with --script "
            << (folder / files->entry).string() << '\n';
}

}  // namespace

Exit export_session(const ExportOptions& options, const proto::Catalog& catalog) {
  const std::unique_ptr<server::Store> store = read_store(options.store, options.data);
  server::LogReader log = open_log(*store, options);
  if (!options.source.empty()) {
    export_script(log, options.source);
    return Exit::fine;
  }
  const auto write = [&](std::ostream& out) {
    server::RecordingExport recording(log, catalog,
                                      options.frames ? proto::Form::full : proto::Form::lean);
    for (bool whole = false; !whole; out << recording.take_piece())
      whole = recording.write(Budget());
  };
  if (options.out.empty()) {
    write(std::cout);
  } else {
    write_atomically(options.out, write);
  }
  return Exit::fine;
}

}  // namespace gridstep::cli
