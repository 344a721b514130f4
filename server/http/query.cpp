#include "server/http/query.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/url/pct_string_view.hpp>
#include <charconv>

#include "proto/json/json.hpp"
#include "proto/wire/refusal.hpp"

namespace gridstep::server {
namespace {

[[noreturn]] void refuse(const std::string& cause) {
  throw proto::Refusal(proto::ErrorCode::bad_message, cause);
}

std::string decode(std::string_view encoded, bool plus_is_space) {
  const auto view = boost::urls::make_pct_string_view(encoded);
  if (!view)
    refuse(proto::excerpt(encoded) + " has a % with no two hex digits after it; write % as %25");
  std::string text = view->decode({plus_is_space});
  if (proto::Document json(proto::quoted(text)); json.root().text() != text) {
    refuse(proto::excerpt(encoded) + " is not UTF-8");
  }
  return text;
}

std::vector<std::string> split(const std::string& text, const char* separator) {
  std::vector<std::string> parts;
  return boost::split(parts, text, boost::is_any_of(separator));
}

}  // namespace

std::vector<std::string> segments_of(const std::string& path) {
  return split(path, "/");
}

std::string decode_segment(std::string_view segment) {
  return decode(segment, false);
}

Query::Query(const std::string& text, std::initializer_list<std::string_view> known) {
  for (const std::string_view pair : split(text, "&")) {
    if (pair.empty()) continue;
    const std::size_t equals = std::min(pair.find('='), pair.size());
    const std::string name = decode(pair.substr(0, equals), true);
    if (std::ranges::find(known, name) == known.end()) {
      refuse(fmt::format("there is no parameter {}; this route takes {}", proto::excerpt(name),
                         known.size() == 0 ? "none" : fmt::to_string(fmt::join(known, ", "))));
    }
    const std::string value = decode(pair.substr(std::min(equals + 1, pair.size())), true);
    if (!values_.emplace(name, value).second) refuse(name + " is given twice");
  }
}

std::string Query::text(const std::string& name) const {
  return values_.contains(name) ? values_.at(name) : "";
}

std::string Query::player(const std::string& name) const {
  if (values_.contains(name) && text(name).empty())
    refuse(name + " must be a player's name, not empty");
  return text(name);
}

int Query::number(const std::string& name, int least, int most, int otherwise) const {
  const std::string digits = text(name);
  if (digits.empty()) return otherwise;
  const char* const end = digits.data() + digits.size();
  int value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error != std::errc() || stop != end || value < least || value > most) {
    refuse(fmt::format("{} must be a whole number from {} to {}, not {}", name, least, most,
                       proto::excerpt(digits)));
  }
  return value;
}

int Query::limit() const {
  return number("limit", 1, 1000, 100);
}

}  // namespace gridstep::server
