#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "server/directory/projection.hpp"
#include "server/store/postgres/connection.hpp"

namespace gridstep::server::postgres {

/// A commit's writes as the arguments of `gridstep.commit_writes`: entries and marks as one array a
/// column, and all else as a script of statements.
///
/// It is one call, and no pipeline, because the database runs what it has of a pipeline and keeps
/// the locks for as long as a paused node doesn't send the rest.
class Batch final : private RowWriter {
 public:
  Batch(std::int64_t node, std::span<const Write> writes);

  void append_to(std::vector<Parameter>& parameters) const;

 private:
  void write(std::string_view sql, const Arguments& arguments) override;
  std::optional<std::int64_t> next_place() override { return std::nullopt; }

  void add(const std::shared_ptr<Creation>& creation);
  void add(const Append& append);
  void add(const Mark& mark) { marks_[mark.run] = mark.tick; }
  void add(const Touch& touch);
  void add(const Expire& expire);
  void add(const Attendance& attendance) { projection::apply(*this, attendance); }
  void add(const Erase& erase);
  void add(const Forget& forget);
  void add(const Purge& purge);
  void add(const ExpireTurns& expire) { projection::apply(*this, expire); }
  void add(const SetContest& contest);
  void add(const CloseContest& contest);
  void add(const KeepScript& script);
  void add(const KeepLevels& levels);
  void add(const KeepAsset& asset);
  void add(const MoveWebhook& move);
  /// After the entry's projection.
  void add_to_log(const std::string& session, const Entry& entry);
  std::string script() const;

  std::int64_t node_;
  Array ids_{Type::text};
  Array kinds_{Type::bigint};
  Array ticks_{Type::bigint};
  Array seats_{Type::bigint};
  Array numbers_{Type::bigint};
  Array texts_{Type::bytea};
  std::map<std::string, Tick> marks_;
  bool erases_ = false;
  /// Nodes that write under one of these names take turns.
  std::set<std::string> locks_;
  /// By name, as `PREPARE` takes them.
  std::map<std::string, std::string> statements_;
  std::vector<nlohmann::json> calls_;
};

}  // namespace gridstep::server::postgres
