#include "server/replay/log_reader.hpp"

#include <algorithm>

namespace gridstep::server {

namespace {

std::unique_ptr<StoredLog> open_existing(Store& store, const std::string& id) {
  if (std::unique_ptr<StoredLog> log = store.open(id)) return log;
  throw proto::Refusal(proto::ErrorCode::unknown_session,
                       "there is no session " + proto::excerpt(id));
}

}  // namespace

void require_no_secret(const LogSummary& log, std::int64_t unix_millis) {
  const Terms& terms = log.terms;
  if (terms.attempt && terms.attempt->contest.is_open(unix_millis)) {
    throw proto::Refusal(proto::ErrorCode::not_allowed,
                         "an attempt is secret until its contest has closed");
  }
  if (log.ended() || log.is_closed || (!terms.secret_seed && !terms.has_secrets)) return;
  throw proto::Refusal(proto::ErrorCode::not_allowed,
                       terms.has_secrets
                           ? "the session has secrets, which are kept until it has ended"
                           : "the session's seed is secret until it has ended");
}

LogReader::LogReader(Store& store, const std::string& id)
    : store_(&store), log_(open_existing(store, id)), summary_{Terms(info())} {}

LogReader::LogReader(std::unique_ptr<StoredLog> log)
    : log_(std::move(log)), summary_{Terms(info())} {}

const Entry* LogReader::next() {
  if (!page_.empty()) {
    const Entry& entry = page_.front();
    page_ = page_.subspan(1);
    note(entry);
    return &entry;
  }
  if (done_) return nullptr;
  const std::optional<std::span<const Entry>> page = log_->next_page();
  done_ = !page;
  if (page) page_ = *page;
  if (done_) note_mark();
  return nullptr;
}

bool LogReader::skim(const Budget& budget) {
  while (next() || (!done_ && !budget.spent())) {
  }
  return done_;
}

void LogReader::rewind() {
  log_->rewind();
  page_ = {};
  summary_ = {Terms(info())};
  offset_.reset();
  done_ = false;
}

void LogReader::note(const Entry& entry) {
  using Kind = Entry::Kind;
  summary_.terms.note(entry);
  summary_.seats.note(entry);
  Tick& settled = summary_.settled;
  switch (entry.kind) {
    case Kind::deadline: summary_.deadline = entry.number; break;
    case Kind::turn: summary_.turn = entry; break;
    case Kind::closed:
      summary_.is_closed = true;
      settled = std::max(settled, entry.tick);
      break;
    case Kind::start:
      offset_ = entry.number - entry.tick;
      started_at_ = entry.tick;
      break;
    // While the real-time clock runs, a command belongs to the tick after the present one.
    case Kind::command: settled = std::max(settled, offset_ ? entry.tick - 1 : 0); break;
    case Kind::pause:
      offset_.reset();
      summary_.lead = entry.number;
      settled = std::max(settled, entry.tick);
      break;
    case Kind::check:
    case Kind::end:
    case Kind::sealed_end:
      summary_.last_hash = entry;
      settled = std::max(settled, entry.tick);
      break;
    default: break;
  }
}

void LogReader::note_mark() {
  if (!offset_ || summary_.ended()) return;
  // A live server may yet take an input for any tick after the one in which it wrote its mark.
  const StoredLog::Run run = log_->last_run();
  if (summary_.terms.ahead) {
    const Tick surely_reached = std::max(run.mark - mark_lead - *offset_, started_at_);
    summary_.lead = std::max<Tick>(summary_.settled - surely_reached, 0);
  }
  summary_.settled =
      std::max(summary_.settled, run.mark - (run.is_live ? mark_lead : 0) - *offset_);
}

}  // namespace gridstep::server
