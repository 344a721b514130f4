#include "server/replay/recording_export.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "proto/wire/frame_text.hpp"
#include "proto/wire/refusal.hpp"
#include "server/replay/rebuild.hpp"

namespace gridstep::server {
namespace {

using Kind = Entry::Kind;

// Lockstep seats send at their own pace, so the log's order is not the recording's.
class CommandLines {
 public:
  CommandLines(const StoredSession& stored, const LineSink& sink) : sink_(sink) {
    for (const Entry& entry : stored.entries) {
      if (entry.kind == Kind::command) commands_.push_back(&entry);
    }
    // The entries lie in one array, so their addresses keep each seat's commands as sent.
    std::ranges::sort(commands_, {},
                      [](const Entry* e) { return std::tuple(e->tick, e->seat, e); });
  }

  void write_up_to(Tick tick) {
    while (written_ < commands_.size() && commands_[written_]->tick <= tick) {
      sink_(commands_[written_++]->text);
    }
  }

 private:
  const LineSink& sink_;
  std::vector<const Entry*> commands_;
  std::size_t written_ = 0;
};

proto::EndLine lean_end(const StoredSession& stored, const proto::Catalog& catalog) {
  if (const Entry* end = logged_end(stored)) {
    return {end->tick, static_cast<Hash>(end->number), end->text};
  }
  proto::EndLine last_check;
  for (const Entry& entry : stored.entries) {
    if (entry.kind == Kind::check) last_check = {entry.tick, static_cast<Hash>(entry.number)};
  }
  // The log has no hash for the ticks after its last check. If they can't be run, it ends there.
  try {
    return proto::end_of(Rebuild(stored, catalog).finish().simulation);
  } catch (const proto::Refusal&) {
    return last_check;
  }
}

proto::EndLine write_checks(const StoredSession& stored, const proto::Catalog& catalog,
                            CommandLines& commands, const LineSink& sink) {
  proto::CheckSpacing spacing;
  for (const Entry& entry : stored.entries) {
    if (entry.kind != Kind::check || !spacing.keeps(entry.tick)) continue;
    commands.write_up_to(entry.tick);
    sink(proto::check_line({entry.tick, static_cast<Hash>(entry.number)}));
  }
  return lean_end(stored, catalog);
}

proto::EndLine write_frames(const StoredSession& stored, const proto::Catalog& catalog,
                            CommandLines& commands, const LineSink& sink) {
  Rebuild rebuild(stored, catalog);
  const Tick last = last_tick(stored);
  while (const Frame* frame = rebuild.advance(last)) {
    commands.write_up_to(frame->tick);
    sink(proto::frame_text(*frame));
  }
  return proto::end_of(rebuild.simulation());
}

}  // namespace

void write_recording(const StoredSession& stored, const proto::Catalog& catalog, proto::Form form,
                     const LineSink& sink) {
  sink(stored.info.header);
  CommandLines commands(stored, sink);
  const auto write = form == proto::Form::lean ? write_checks : write_frames;
  const proto::EndLine end = write(stored, catalog, commands, sink);
  commands.write_up_to(end.tick);
  sink(proto::end_line(end));
}

}  // namespace gridstep::server
