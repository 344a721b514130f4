#include "proto/json/time_text.hpp"

#include <fmt/chrono.h>

#include <chrono>
#include <regex>

namespace gridstep::proto {

std::string time_text(std::int64_t millis) {
  const std::string fraction = millis % 1000 == 0 ? "" : fmt::format(".{:03}", millis % 1000);
  return fmt::format("{:%FT%T}{}Z", fmt::gmtime(millis / 1000), fraction);
}

std::int64_t read_time(const Field& time) {
  using namespace std::chrono;
  static const std::regex form(
      R"((\d{4})-(\d\d)-(\d\d)[Tt ]([01]\d|2[0-3]):([0-5]\d):([0-5]\d)(?:\.(\d{1,9}))?)"
      R"((?:[Zz]|([+-])([01]\d|2[0-3]):([0-5]\d)))");
  const std::string wanted = "a time with its zone, such as 2027-01-04T18:00:00Z";
  const std::string text = time.type() == Field::Type::text ? time.text() : "";
  std::smatch parts;
  if (!std::regex_match(text, parts, form)) time.refuse(wanted);

  const auto part = [&](std::size_t i) { return parts[i].matched ? std::stoi(parts[i]) : 0; };
  const year_month_day date = year(part(1)) / part(2) / part(3);
  const minutes offset = (hours(part(9)) + minutes(part(10))) * (parts[8] == '-' ? -1 : 1);
  const milliseconds since_1970 = sys_days(date).time_since_epoch() + hours(part(4)) +
                                  minutes(part(5)) + seconds(part(6)) - offset +
                                  milliseconds(std::stoi((parts[7].str() + "000").substr(0, 3)));
  if (!date.ok() || since_1970.count() <= 0) time.refuse(wanted);
  return since_1970.count();
}

}  // namespace gridstep::proto
