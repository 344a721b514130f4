#include "sim/ledger.hpp"

#include <nlohmann/json.hpp>

#include "sim/site.hpp"

namespace gridstep::sim {

using server::Creation;

FeedEntry FeedEntry::of(const proto::Json& entry) {
  return {entry.at("session"), entry.value("seat", Seat()), entry.value("deadline", "")};
}

void Ledger::before_commit(std::span<const server::Write> writes) {
  for (const server::Write& write : writes) {
    if (const auto* creation = std::get_if<std::shared_ptr<Creation>>(&write)) {
      sessions[(*creation)->info.id].creation = *creation;
    } else if (const auto* expire = std::get_if<server::Expire>(&write)) {
      archive(expire->session);
    } else if (const auto* erase = std::get_if<server::Erase>(&write)) {
      archive(erase->session);
      sessions[erase->session].is_erased = true;
    }
  }
}

void Ledger::archive(const std::string& session) {
  const std::unique_ptr<server::StoredLog> log = reader_->open(session);
  if (!log) return;
  sessions[session].is_deleted = true;
  const auto copy = std::make_shared<Creation>(Creation{.info = log->info(),
                                                        .seats = sessions[session].creation->seats,
                                                        .entries = database_.entries(session),
                                                        .is_kept = true});
  // The store keeps tags apart, so its entry for them is empty.
  std::erase_if(copy->entries,
                [](const auto& entry) { return entry.kind == server::Entry::Kind::tags; });
  archived_->commit(std::vector<server::Write>{server::Erase{session}, copy});
}

void Ledger::note_commit(int life, std::span<const server::Write> writes) {
  if (const auto lost = deposed_.find(life); lost != deposed_.end()) {
    loop_.fail(lost->second, "a node has committed after another took this over from it");
  }
  for (const server::Write& write : writes) {
    const auto* creation = std::get_if<std::shared_ptr<Creation>>(&write);
    if (creation && (*creation)->is_kept) sessions[(*creation)->info.id].owner = life;
  }
}

void Ledger::note_claim(int life, const std::string& session) {
  if (reader_->open(session)) take_over(sessions[session].owner, life, session);
}

void Ledger::take_over(int& holder, int life, const std::string& what) {
  if (holder != 0 && holder != life) deposed_.emplace(holder, what);
  holder = life;
}

bool Ledger::is_surely_open(const std::string& contest) const {
  return !contest.empty() &&
         loop_.unix_millis() + most_clock_error / 1ms < contests.at(contest).closes_at;
}

std::string Ledger::contest_of(const std::string& session) const {
  const auto found = sessions.find(session);
  if (found == sessions.end() || !found->second.creation) return "";
  const auto& contest = found->second.creation->contest;
  return contest ? contest->name : "";
}

// The newest are those that still run.
std::string Ledger::any_session() {
  if (visited.empty()) return "";
  std::span newest = std::span(visited).last(std::min<std::size_t>(visited.size(), 8));
  return loop_.pick(newest);
}

server::Store* Ledger::log_store(const std::string& session) {
  if (reader_->open(session)) return reader_.get();
  return archived_->open(session) ? archived_.get() : nullptr;
}

}  // namespace gridstep::sim
