#pragma once

#include <stdexcept>

namespace gridstep {

/// A config that can't be played. Thrown by a game's constructor or set-up; the message goes to the
/// user, so it names the field, and the row and column where there are any.
class ConfigError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A bug in a game's rules. Like any exception from them, it ends the session with reason `fault`.
class RulesFault : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

}  // namespace gridstep
