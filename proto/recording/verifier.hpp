#pragma once

#include <istream>
#include <optional>
#include <string>

#include "proto/recording/reader.hpp"

namespace gridstep::proto {

/// The first place where a session, run again, departs from its recording.
struct Difference {
  Tick tick = 0;
  /// The line of the file that shows it.
  std::int64_t line = 0;
  std::string what;
  /// A frame, check or end line each; empty where that side has none.
  std::string recorded;
  std::string actual;
  /// The line of the last input that had an outcome, if there is one.
  std::string input;
  /// The boards and stats as they actually are.
  std::string board;
  /// What the rules threw, if they did.
  std::string fault;
};

enum class Form { lean, full };

struct Verification {
  std::optional<Difference> difference;
  /// The file has no `end` line.
  bool cut = false;
  /// A file with neither checks nor frames counts as the start of a full recording.
  Form form = Form::full;
};

/// Reads to the end of the file even after a difference. Throws `Unreadable`.
Verification verify(std::istream& in, const Catalog& catalog);

}  // namespace gridstep::proto
