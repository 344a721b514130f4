#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/ports/writes.hpp"

namespace gridstep::server {

/// Changes a store's rows, in order and within the commit that is being made. Nothing is read back,
/// so a store may send all of a commit's statements at once.
class RowWriter {
 public:
  /// What users wrote, and so may be any bytes. Other text is plain.
  struct Bytes {
    std::string_view bytes;
  };
  using Argument = std::variant<std::optional<std::int64_t>, std::string_view, Bytes>;
  using Arguments = std::vector<Argument>;

  virtual ~RowWriter() = default;

  /// One statement that every store understands, with `$1`, `$2` and so on for its arguments.
  virtual void write(std::string_view sql, const Arguments& arguments) = 0;
  /// A place at the end of the feeds, or none if `Tables` gives those out later.
  virtual std::optional<std::int64_t> next_place() = 0;
};

/// What each write does to the directory's tables. The store itself keeps the log, the table
/// `sessions` and the names of players, and erases `tag_texts`. A write for a session that isn't in
/// `sessions` does nothing.
namespace projection {

/// SQL, and its arguments from `$1` on. They point into the write.
struct Condition {
  std::string sql;
  RowWriter::Arguments arguments;
};

/// The store adds the session only if this holds.
Condition admission_of(const Creation& creation);
/// When the age of its log counts from.
std::int64_t first_use_of(const Creation& creation);
/// Names and tags are not logged, but kept where they can be erased.
std::string_view logged_text(const Entry& entry);
/// SQL for the key of the session with the id `$1`, also after its log has expired.
inline constexpr std::string_view key_of_id = R"(coalesce(
  (SELECT key FROM sessions WHERE id = $1),
  (SELECT key FROM directory WHERE id = $1 AND header IS NOT NULL)))";

/// After the session has been added. It covers the entries too.
void apply(RowWriter& rows, const Creation& creation);
void apply(RowWriter& rows, const Append& append);
void apply(RowWriter& rows, const Attendance& attendance);
/// Before the session is taken out. The store decides whether it expires, and can say so by a
/// condition on its row in `sessions`.
void apply(RowWriter& rows, const Expire& expire, std::string_view only_if = "true");
/// Before the session is taken out.
void apply(RowWriter& rows, const Erase& erase);
void apply(RowWriter& rows, const Forget& forget);
void apply(RowWriter& rows, const ExpireTurns& expire);
void apply(RowWriter& rows, const SetContest& contest);
void apply(RowWriter& rows, const CloseContest& contest);
void apply(RowWriter& rows, const KeepScript& script);
void apply(RowWriter& rows, const KeepLevels& levels);
void apply(RowWriter& rows, const KeepAsset& asset);
void apply(RowWriter& rows, const MoveWebhook& move);

}  // namespace projection
}  // namespace gridstep::server
