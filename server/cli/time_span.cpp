#include "server/cli/time_span.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "proto/json/time_text.hpp"
#include "server/cli/flag_values.hpp"
#include "server/system/system_time.hpp"

namespace gridstep::cli {
namespace {

std::int64_t read_moment(const std::string& flag, const std::string& text) try {
  if (text.find('-') == std::string::npos)
    return std::max<std::int64_t>(server::SystemTime().unix_seconds() - read_age(text), 0);
  const bool is_a_day = text.size() == std::string_view("2027-01-31").size();
  const proto::Document time(proto::quoted(is_a_day ? text + "T00:00:00Z" : text));
  return proto::read_time(time.root()) / 1000;
} catch (const std::exception&) {
  throw std::runtime_error(flag + " must be like 2027-01-31, 2027-01-31T12:00:00Z or 7d, not " +
                           proto::excerpt(text));
}

}  // namespace

TimeSpan::TimeSpan(const std::string& since_text, const std::string& until_text)
    : since(since_text.empty() ? 0 : read_moment("--since", since_text)),
      until(until_text.empty() ? std::numeric_limits<std::int64_t>::max()
                               : read_moment("--until", until_text)) {}

}  // namespace gridstep::cli
