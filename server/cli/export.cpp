#include "server/replay/recording_export.hpp"

#include <iostream>

#include "proto/json/json.hpp"
#include "server/cli/atomic_file.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/stores.hpp"

namespace gridstep::cli {

Exit export_session(const ExportOptions& options, const proto::Catalog& catalog) {
  const auto stored = read_store(options.store, options.data)->load(options.id);
  if (!stored) {
    throw std::runtime_error("there is no session " + proto::excerpt(options.id) + " in " +
                             (options.store.empty() ? options.data : "the database"));
  }
  const auto write = [&](std::ostream& out) {
    server::write_recording(*stored, catalog,
                            options.frames ? proto::Form::full : proto::Form::lean,
                            [&](std::string_view line) { out << line << '\n'; });
  };
  if (options.out.empty()) {
    write(std::cout);
  } else {
    write_atomically(options.out, write);
  }
  return Exit::fine;
}

}  // namespace gridstep::cli
