#include "server/tools/junit.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "proto/json/json.hpp"

namespace gridstep::tools {
namespace {

using Outcome = FileReport::Outcome;

// XML can't hold invalid UTF-8, most control characters or U+FFFE and U+FFFF, even as references.
std::string xml_safe(const std::string& text) {
  auto safe = proto::parse_json(proto::quoted(text)).get<std::string>();
  const auto forbidden = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; };
  std::ranges::replace_if(safe, forbidden, '?');
  for (const std::string_view banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (auto at = safe.find(banned); at != std::string::npos; at = safe.find(banned, at)) {
      safe.replace(at, banned.size(), "?");
    }
  }
  return safe;
}

}  // namespace

std::string junit_xml(std::span<const FileReport> reports) {
  const auto count = [&](Outcome outcome) {
    return std::ranges::count(reports, outcome, &FileReport::outcome);
  };
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = "gridstep verify";
  suite.append_attribute("tests") = reports.size();
  suite.append_attribute("failures") = count(Outcome::differs) + count(Outcome::refused);
  suite.append_attribute("errors") = count(Outcome::unreadable);

  for (const FileReport& report : reports) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = "recordings";
    test.append_attribute("name") = xml_safe(report.file).c_str();
    if (report.outcome == Outcome::passed || report.outcome == Outcome::updated) continue;
    pugi::xml_node fault =
        test.append_child(report.outcome == Outcome::unreadable ? "error" : "failure");
    fault.append_attribute("message") = xml_safe(report.message).c_str();
    fault.text() = xml_safe(report.details).c_str();
  }

  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace gridstep::tools
