#include "server/replay/recording_export.hpp"

#include <algorithm>

#include "proto/wire/frame_text.hpp"

namespace gridstep::server {
namespace {

class WhileThereIsRoom final : public Budget {
 public:
  WhileThereIsRoom(const Budget& time, const RecordingExport& out) : time_(time), out_(out) {}
  bool spent() const override { return out_.piece_is_full() || time_.spent(); }

 private:
  const Budget& time_;
  const RecordingExport& out_;
};

}  // namespace

bool RecordingExport::write(const Budget& budget) {
  const bool lean = form_ == proto::Form::lean;
  if (lean && !end_ && !find_lean_end(budget)) return false;
  if (!std::exchange(begun_, true)) begin();
  const WhileThereIsRoom limited(budget, *this);
  if (!(lean ? write_checks(limited) : write_frames(limited))) return false;
  write_commands_up_to(end_->tick);
  write_line(proto::end_line(*end_));
  return true;
}

// The log has no hash for the ticks after its last check. If they can't be run, it ends there.
bool RecordingExport::find_lean_end(const Budget& budget) {
  if (!rebuild_) {
    if (!log_.skim(budget)) return false;
    const Entry& last = log_.summary().last_hash;
    last_logged_ = {last.tick, static_cast<Hash>(last.number)};
    if (log_.summary().ended()) last_logged_.result = last.text;
  }
  try {
    if (!last_logged_.result && !rebuild_) rebuild_.emplace(log_, catalog_);
    if (rebuild_ && !rebuild_->skip_to(never, budget)) return false;
    end_ = rebuild_ ? proto::end_of(rebuild_->simulation()) : last_logged_;
  } catch (const proto::Refusal&) {
    end_ = last_logged_;
  }
  rebuild_.reset();
  return true;
}

void RecordingExport::begin() {
  log_.rewind();
  spacing_ = {};
  commands_.clear();
  write_line(log_.info().header);
  if (form_ == proto::Form::lean) return;
  rebuild_.emplace(log_, catalog_, [this](const Entry& entry) { add_command(entry); });
}

bool RecordingExport::write_checks(const Budget& budget) {
  while (!log_.done() && !budget.spent()) {
    const Entry* entry = log_.next();
    if (entry && entry->kind == Entry::Kind::command) add_command(*entry);
    if (!entry || entry->kind != Entry::Kind::check) continue;
    write_commands_up_to(entry->tick);
    if (spacing_.keeps(entry->tick))
      write_line(proto::check_line({entry->tick, static_cast<Hash>(entry->number)}));
  }
  return log_.done();
}

bool RecordingExport::write_frames(const Budget& budget) {
  while (const Frame* frame = rebuild_->next(never, budget)) {
    write_commands_up_to(frame->tick);
    write_line(proto::frame_text(*frame));
  }
  if (rebuild_->paused()) return false;
  end_ = proto::end_of(rebuild_->simulation());
  return true;
}

void RecordingExport::add_command(const Entry& entry) {
  commands_.emplace(std::pair(entry.tick, entry.seat), entry.text);
  write_commands_up_to(rebuild_ ? rebuild_->simulation().tick()
                                : std::min(log_.summary().settled, end_->tick));
}

void RecordingExport::write_commands_up_to(Tick tick) {
  while (!commands_.empty() && commands_.begin()->first.first <= tick) {
    write_line(commands_.extract(commands_.begin()).mapped());
  }
}

}  // namespace gridstep::server
