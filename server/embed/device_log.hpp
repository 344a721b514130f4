#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/ports/log_writer.hpp"
#include "server/ports/store.hpp"

namespace gridstep::server {

/// One session's log in memory, and as text for the app to keep. Each line of that is one commit.
class DeviceLog final : public LogWriter {
 public:
  /// Empty for a session that is yet to be created. Throws `proto::Invalid`.
  explicit DeviceLog(std::string_view text);

  WriteId append_together(std::span<Write> writes) override;
  /// The app stores each line before it shows what came with that.
  bool committed(WriteId /*write*/) const override { return true; }

  bool has_session() const { return info_.has_value(); }
  /// It must not grow while that is read. With `is_live`, its session may still take input for the
  /// ticks that its mark allows.
  std::unique_ptr<StoredLog> open(bool is_live) const;
  /// What has been added since the last line. A mark alone is left for later, unless it is needed:
  /// a board at rest would otherwise be written every second.
  std::string take_line(bool needs_mark);

 private:
  class Reader;

  void read_line(std::string_view text);

  std::optional<SessionInfo> info_;
  std::vector<Entry> entries_;
  std::map<std::string, Tick> marks_;
  std::size_t taken_entries_ = 0;
  std::optional<Mark> new_mark_;
};

}  // namespace gridstep::server
