#pragma once

#include <span>
#include <string>

namespace gridstep::tools {

/// What came of one file.
struct FileReport {
  enum class Outcome { passed, updated, refused, differs, unreadable };

  std::string file;
  Outcome outcome = Outcome::passed;
  /// One line.
  std::string message;
  std::string details;
};

/// A JUnit report with a test case for each file.
std::string junit_xml(std::span<const FileReport> reports);

}  // namespace gridstep::tools
