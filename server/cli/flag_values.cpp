#include "server/cli/flag_values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <map>
#include <optional>
#include <stdexcept>

#include "proto/json/json.hpp"

namespace gridstep::cli {
namespace {

std::optional<std::int64_t> whole_number_in(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return std::nullopt;
  text = text.substr(first, text.find_last_not_of(" \t") + 1 - first);

  std::string number = text.starts_with('-') ? "-" : "";
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  if (is_hex) text.remove_prefix(2);
  if (text.starts_with('-') || text.starts_with('_') || text.ends_with('_')) return std::nullopt;
  number += text;
  std::erase(number, '_');

  std::int64_t value = 0;
  const char* const end = number.data() + number.size();
  const auto [stop, error] = std::from_chars(number.data(), end, value, is_hex ? 16 : 10);
  if (error == std::errc::result_out_of_range) {
    throw std::invalid_argument(proto::excerpt(number) + " has too many digits");
  }
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace

void refuse_value(std::string_view wanted, std::string_view text) {
  throw std::invalid_argument("must be " + std::string(wanted) + ", not " + proto::excerpt(text));
}

std::int64_t read_whole_number(std::string_view text) {
  const std::optional<std::int64_t> number = whole_number_in(text);
  if (!number) refuse_value("a whole number", text);
  return *number;
}

void require_finite_number(const std::string& text) {
  char* stop = nullptr;
  if (!std::isfinite(std::strtod(text.c_str(), &stop)) || *stop != '\0') {
    refuse_value("a number", text);
  }
}

std::int64_t read_age(std::string_view text) {
  const std::map<char, std::int64_t> seconds_in{{'s', 1}, {'m', 60}, {'h', 3600}, {'d', 86'400}};
  if (whole_number_in(text) == 0) return 0;

  const std::string_view age = text.substr(0, text.find_last_not_of(" \t") + 1);
  const auto unit = age.empty() ? seconds_in.end() : seconds_in.find(age.back());
  const std::int64_t count = whole_number_in(age.substr(0, age.size() - 1)).value_or(-1);
  if (unit == seconds_in.end() || count < 0) {
    refuse_value("0, or a whole number with a unit (s, m, h or d) such as 30d", text);
  }
  if (count > std::numeric_limits<std::int64_t>::max() / unit->second) {
    throw std::invalid_argument(proto::excerpt(text) + " has too many digits");
  }
  return count * unit->second;
}

void require_host(const std::string& text) {
  // An IPv6 address has two colons or more.
  if (text.find_first_of("/[] \t\"'") != std::string::npos || std::ranges::count(text, ':') == 1) {
    refuse_value("an address or a name alone, such as 0.0.0.0, :: or localhost", text);
  }
}

void require_host_and_port(const std::string& text) {
  const std::size_t colon = text.find_last_not_of("0123456789");
  const bool has_both = colon != std::string::npos && colon > 0 && text[colon] == ':';
  const std::int64_t port = has_both ? whole_number_in(text.substr(colon + 1)).value_or(0) : 0;
  if (port < 1 || port > 65535 || text.find_first_of("/ \t\"'") != std::string::npos) {
    refuse_value("HOST:PORT, with a port from 1 to 65535", text);
  }
}

}  // namespace gridstep::cli
