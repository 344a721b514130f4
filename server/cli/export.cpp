#include "server/replay/recording_export.hpp"

#include <iostream>

#include "proto/json/json.hpp"
#include "server/cli/atomic_file.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/stores.hpp"

namespace gridstep::cli {
namespace {

server::LogReader open_log(server::Store& store, const ExportOptions& options) try {
  return {store, options.id};
} catch (const proto::Refusal& unknown) {
  throw std::runtime_error(unknown.what() +
                           (" in " + (options.store.empty() ? options.data : "the database")));
}

}  // namespace

Exit export_session(const ExportOptions& options, const proto::Catalog& catalog) {
  const std::unique_ptr<server::Store> store = read_store(options.store, options.data);
  server::LogReader log = open_log(*store, options);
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
