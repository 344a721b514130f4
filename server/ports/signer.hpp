#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gridstep/frame.hpp"

namespace gridstep::server {

/// All that a studio's backend needs to trust a session's result.
struct Outcome {
  std::string session;
  /// The first line of its recording.
  std::string header;
  bool secret_seed = false;
  std::string_view clock;
  bool is_practice = false;
  /// By seat; empty for no known player.
  std::vector<std::string> players;
  std::vector<Seat> bots;
  /// Empty for none. While it is open, the seed and the hash are left out.
  std::string contest;
  bool contest_is_open = false;
  Tick tick = 0;
  Hash hash = 0;
  /// As JSON.
  std::string result;
  /// To be left out of the config.
  std::vector<std::string> secret_fields;
  /// As JSON, or empty.
  std::string tags;
  bool is_from_device = false;
};

class Signer {
 public:
  virtual ~Signer() = default;

  virtual bool signs() const = 0;
  /// None unless it `signs`.
  virtual std::optional<std::string> sign(const Outcome& outcome) const = 0;
};

}  // namespace gridstep::server
