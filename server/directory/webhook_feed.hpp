#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/ports/signer.hpp"
#include "server/ports/store.hpp"

namespace gridstep::server {

/// A feed's entry, as it is posted.
struct WebhookEvent {
  /// The same in every attempt, from whichever node.
  std::string id;
  std::string session;
  /// When it happened, in milliseconds since 1970.
  std::int64_t time = 0;
  std::string body;
  /// How many wait, this one included, up to `WebhookFeed::most_counted`.
  std::int64_t pending = 0;
  MoveWebhook when_delivered;
};

/// One of the two feeds, read from the position that the store has for its webhook. Reading may
/// block, and throws as `Directory` does.
class WebhookFeed {
 public:
  static constexpr int most_counted = 10'000;

  static WebhookFeed results() { return {"results", "session.ended"}; }
  static WebhookFeed turns() { return {"turns", "turn.started"}; }

  std::string_view type() const { return type_; }
  /// What puts the position at the feed's end, unless the store has one.
  std::optional<MoveWebhook> first_position(Store& store) const;
  /// The oldest that has not been delivered. `now` is as `summary_json` takes it.
  std::optional<WebhookEvent> next(Store& store, const Signer& signer, std::int64_t now) const;

 private:
  WebhookFeed(const char* list, const char* type) : list_(list), type_(type) {}

  std::optional<std::string> position(Store& store) const;

  const char* list_;
  const char* type_;
};

}  // namespace gridstep::server
