#pragma once

#include <chrono>
#include <cstddef>
#include <stdexcept>
#include <string>

#include "proto/wire/catalog.hpp"

namespace gridstep::proto {

/// A few lines can describe days of play, so the file's size alone bounds nothing.
struct ViewingLimits {
  std::size_t bytes = std::size_t{128} << 20U;
  std::chrono::seconds time{30};
};

class TooLongToView : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs a recording, and tells all that the replay viewer shows as one JSON object: the first
/// snapshot, every command and frame, and the first difference if there is one.
/// Throws `Unreadable` or `TooLongToView`.
std::string run_for_viewer(std::string recording, const Catalog& catalog,
                           ViewingLimits limits = {});

}  // namespace gridstep::proto
