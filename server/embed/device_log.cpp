#include "server/embed/device_log.hpp"

#include <algorithm>
#include <utility>

#include "gridstep/seat_set.hpp"
#include "proto/json/json_text.hpp"

namespace gridstep::server {
namespace {

// What devices have stored must open in every later release.
constexpr int device_log_version = 1;

std::string entry_text(const Entry& entry) {
  proto::ListText list;
  for (const std::int64_t number : {std::int64_t{static_cast<int>(entry.kind)}, entry.tick,
                                    std::int64_t{entry.seat}, entry.number})
    list.add(std::to_string(number));
  list.add(proto::quoted(entry.text));
  return list.finish();
}

Entry entry_in(const proto::Field& list) {
  if (list.size() != 5) list.refuse("a list of five");
  return {.kind = static_cast<Entry::Kind>(list.item(0).integer(1, INT16_MAX)),
          .tick = list.item(1).integer(-proto::max_safe_integer, proto::max_safe_integer),
          .seat = static_cast<Seat>(list.item(2).integer(0, SeatSet::capacity - 1)),
          .number = std::stoll(list.item(3).digits("an integer")),
          .text = list.item(4).text()};
}

}  // namespace

class DeviceLog::Reader final : public StoredLog {
 public:
  Reader(const DeviceLog& log, bool is_live) : log_(log), is_live_(is_live) {}

  const SessionInfo& info() const override { return *log_.info_; }
  std::optional<std::span<const Entry>> next_page() override {
    if (std::exchange(is_done_, true)) return std::nullopt;
    return log_.entries_;
  }
  void rewind() override { is_done_ = false; }
  Run last_run() const override {
    Run run{.is_live = is_live_};
    for (const Entry& entry : log_.entries_) {
      if (entry.kind == Entry::Kind::start)
        run.mark = log_.marks_.contains(entry.text) ? log_.marks_.at(entry.text) : 0;
    }
    return run;
  }

 private:
  const DeviceLog& log_;
  bool is_live_;
  bool is_done_ = false;
};

DeviceLog::DeviceLog(std::string_view text) try {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    read_line(line);
  }
  taken_entries_ = entries_.size();
} catch (const proto::Invalid& invalid) {
  throw proto::Invalid(std::string("the session's log can't be read: ") + invalid.what());
}

void DeviceLog::read_line(std::string_view text) {
  const proto::Document document(text);
  const proto::Field line = document.root();
  if (!info_) {
    line["version"].integer(1, device_log_version);
    info_ = {line["session"].text(),     line["created"].integer(0, proto::max_safe_integer),
             line["game"].text(),        line["lockstep"].flag(),
             line["secret_seed"].flag(), line["header"].text()};
  }
  const proto::Field entries = line["entries"];
  for (std::ptrdiff_t i = 0; i < entries.size(); ++i) entries_.push_back(entry_in(entries.item(i)));
  if (line["run"].given())
    marks_[line["run"].text()] = line["mark"].integer(0, proto::max_safe_integer);
}

// The other writes are for a directory, and a device has none.
WriteId DeviceLog::append_together(std::span<Write> writes) {
  for (Write& write : writes) {
    if (auto* append = std::get_if<Append>(&write)) {
      entries_.push_back(std::move(append->entry));
    } else if (const auto* mark = std::get_if<Mark>(&write)) {
      marks_[mark->run] = mark->tick;
      new_mark_ = *mark;
    } else if (const auto* creation = std::get_if<std::shared_ptr<Creation>>(&write)) {
      info_ = (*creation)->info;
      entries_ = (*creation)->entries;
    }
  }
  return 0;
}

std::unique_ptr<StoredLog> DeviceLog::open(bool is_live) const {
  if (!info_) throw proto::Invalid("the session's log is empty");
  return std::make_unique<Reader>(*this, is_live);
}

std::string DeviceLog::take_line(bool needs_mark) {
  if (taken_entries_ == entries_.size() && !(new_mark_ && needs_mark)) return "";
  proto::ObjectText line;
  if (taken_entries_ == 0) {
    line.number("version", device_log_version)
        .text("session", info_->id)
        .number("created", info_->created);
    line.text("game", info_->game)
        .flag("lockstep", info_->lockstep)
        .flag("secret_seed", info_->secret_seed);
    line.text("header", info_->header);
  }
  proto::ListText entries;
  for (; taken_entries_ < entries_.size(); ++taken_entries_)
    entries.add(entry_text(entries_[taken_entries_]));
  line.json("entries", entries.finish());
  if (const std::optional<Mark> mark = std::exchange(new_mark_, {}))
    line.text("run", mark->run).number("mark", mark->tick);
  return line.finish() + '\n';
}

}  // namespace gridstep::server
