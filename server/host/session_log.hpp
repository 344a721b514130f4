#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gridstep/simulation.hpp"
#include "server/ports/log_writer.hpp"

namespace gridstep::server {

Entry check_entry(const Simulation& simulation);
/// Once it has ended.
Entry end_entry(const Simulation& simulation);
Entry command_entry(const GameType& game, const Command& command);
/// In milliseconds since 1970, or 0 for none.
Entry deadline_entry(std::int64_t time);

/// Writes one session's entries, and knows what its messages must wait for.
class SessionLog {
 public:
  /// The entries that are appended while it lives go into one commit, at its end.
  class Group {
   public:
    explicit Group(SessionLog& log) : log_(log) {
      log_.group_ = std::make_unique<std::vector<Write>>();
    }
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;
    ~Group();

   private:
    SessionLog& log_;
  };

  /// `checked` is a tick whose hash the log has already.
  SessionLog(LogWriter& writer, std::string session, std::optional<Tick> checked)
      : writer_(writer), id_(std::move(session)), last_check_(checked.value_or(-1)) {}

  const std::string& session() const { return id_; }

  /// `time` is as `Append` has it.
  void append(Entry entry, std::int64_t time = 0);
  void append_together(std::vector<Entry> entries, std::int64_t time = 0);
  /// Writes nothing if this tick has been checked.
  void check(const Simulation& simulation);
  /// The same, but no message waits for it.
  void check_in_passing(const Simulation& simulation);
  /// In seconds since 1970; none while a seat is connected.
  void vacant_since(std::optional<std::int64_t> time);

  void depend_on(WriteId write);
  /// What a message that is sent now must wait for.
  WriteId written() const { return written_; }

 private:
  LogWriter& writer_;
  std::string id_;
  WriteId written_ = 0;
  WriteId last_check_write_ = 0;
  Tick last_check_;
  /// Null unless a `Group` lives.
  std::unique_ptr<std::vector<Write>> group_;
};

}  // namespace gridstep::server
