#include "server/cli/logging.hpp"

#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "proto/json/json.hpp"

namespace gridstep::cli {
namespace {

// Every message about a session starts with "session ID: ", which becomes a member of its own.
class JsonMembers final : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& record, const std::tm& /*time*/,
              spdlog::memory_buf_t& out) override {
    constexpr std::string_view opening = "session ";
    std::string_view message(record.payload.data(), record.payload.size());
    std::string members;
    if (const std::size_t end = message.find(": ");
        message.starts_with(opening) && end != std::string_view::npos) {
      const std::string_view id = message.substr(opening.size(), end - opening.size());
      members = "\"session\":" + proto::quoted(id) + ",";
      message.remove_prefix(end + 2);
    }
    members += "\"message\":" + proto::quoted(message);
    out.append(members.data(), members.data() + members.size());
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<JsonMembers>();
  }
};

}  // namespace

void start_logging(const LogOptions& options) {
  constexpr std::size_t most_waiting_lines = 2048;
  spdlog::init_thread_pool(most_waiting_lines, 1);
  spdlog::set_default_logger(
      spdlog::create_async_nb<spdlog::sinks::stderr_color_sink_mt>("gridstep"));
  spdlog::set_level(spdlog::level::from_str(options.level));

  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<JsonMembers>('*').set_pattern(
      options.format == "json" ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%*})"
                               : "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v");
  spdlog::set_formatter(std::move(formatter));
}

}  // namespace gridstep::cli
