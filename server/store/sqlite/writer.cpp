#include "server/store/sqlite/writer.hpp"

#include <algorithm>

#include "server/store/sqlite/schema.hpp"

namespace gridstep::server::sqlite {

Writer::Writer(const std::filesystem::path& folder, Sync sync)
    : lock_(folder), database_(open_for_writing(folder, sync == Sync::full)) {
  database_.report_commits_to(wal_growth_);
  database_.execute("UPDATE runs SET live = 0 WHERE live");
  commit({});  // It reads the tail, which each reader would have to search until then.
}

void Writer::commit(std::span<const Write> writes) {
  const auto turn = take_turn();
  try {
    added_.clear();
    begin_.run();
    if (!indexed_) read_tail();
    for (const Write& write : writes) std::visit([this](const auto& any) { add(any); }, write);
    if (last_position_ - *indexed_ >= longest_tail) save_heads();
    commit_.run();
    tail_.note_commit(added_, last_position_, indexed_ == last_position_);
  } catch (...) {
    database_.roll_back();
    heads_.clear();
    indexed_.reset();
    throw;
  }
}

bool Writer::checkpoint() {
  const auto turn = take_turn();
  Statement outcome(database_, "PRAGMA wal_checkpoint(PASSIVE)");
  outcome.next_row();
  const bool was_busy = outcome.integer(0) != 0;
  return !was_busy && outcome.integer(1) == outcome.integer(2);
}

// With one mutex, commits that follow each other closely could keep a checkpoint out for ever.
std::unique_lock<std::mutex> Writer::take_turn() {
  const std::lock_guard in_line(next_in_line_);
  return std::unique_lock(using_database_);
}

void Writer::add(const SessionInfo& info) {
  add_session_.run(info.id, info.created, info.game, info.lockstep ? 1 : 0,
                   info.secret_seed ? 1 : 0, info.header);
}

void Writer::add(const Append& append) {
  Head* head = head_of(append.session);
  if (!head) return;
  const Entry& entry = append.entry;
  add_entry_.run(++last_position_, head->key, static_cast<int>(entry.kind), entry.tick, entry.seat,
                 entry.number, entry.text, head->last);
  head->last = last_position_;
  added_.push_back({head->key, last_position_});
  if (entry.kind == Entry::Kind::check || entry.kind == Entry::Kind::end) {
    head->progress = last_position_;
  }
  head->unused = false;
}

void Writer::add(const Mark& mark) {
  set_mark_.run(mark.run, mark.tick);
}

// A session is touched when it leaves memory.
void Writer::add(const Touch& touch) {
  touch_.run(touch.session, touch.time);
  if (const auto found = heads_.find(touch.session); found != heads_.end()) {
    found->second.unused = true;
  }
}

void Writer::add(const Expire& expire) {
  const Head* head = head_of(expire.session);
  if (!head) return;
  expire_session_.run(expire.session, expire.time);
  if (database_.changed_rows() == 0) return;
  expire_log_.run(head->last);
  expire_head_.run(head->key);
  heads_.erase(expire.session);
}

Writer::Head* Writer::head_of(const std::string& id) {
  if (const auto found = heads_.find(id); found != heads_.end()) return &found->second;
  if (!find_head_.bind(id).next_row()) return nullptr;
  const Head head{find_head_.integer(0), find_head_.integer(1), find_head_.integer(2), true};
  find_head_.reset();
  return &(heads_[id] = head);
}

void Writer::save_heads() {
  for (const auto& [id, head] : heads_) {
    if (head.last > *indexed_) save_head_.run(head.key, head.last, head.progress);
  }
  std::erase_if(heads_, [](const auto& named) { return named.second.unused; });
  set_indexed_.run(indexed_.emplace(last_position_));
}

void Writer::read_tail() {
  database_.execute(R"(
    INSERT INTO heads SELECT * FROM tail_heads WHERE true
      ON CONFLICT DO UPDATE SET last = excluded.last, progress = max(progress, excluded.progress);
    UPDATE indexed SET up_to = max(up_to, coalesce((SELECT max(position) FROM log), 0)))");
  Statement query(database_, "SELECT up_to FROM indexed");
  query.next_row();
  // Readers don't look again at positions that they know, even if those have been deleted since.
  indexed_ = last_position_ = std::max(query.integer(0), tail_.known_up_to());
}

}  // namespace gridstep::server::sqlite
