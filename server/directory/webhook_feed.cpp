#include "server/directory/webhook_feed.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "proto/json/time_text.hpp"
#include "server/access/tokens.hpp"
#include "server/directory/directory.hpp"

namespace gridstep::server {

std::optional<MoveWebhook> WebhookFeed::first_position(Store& store) const {
  if (position(store)) return std::nullopt;
  return MoveWebhook{.feed = list_, .position = Directory(store).end_of(list_), .is_first = true};
}

std::optional<WebhookEvent> WebhookFeed::next(Store& store, const Signer& signer,
                                              std::int64_t now) const {
  const std::optional<std::string> after = position(store);
  if (!after) return std::nullopt;
  Directory directory(store);
  std::optional<WebhookEvent> event;
  // An id isn't made of the entry's place, which a restored store gives out again.
  const auto take = [&](const std::string& session, const std::string& which, std::int64_t time,
                        const proto::OrderedJson& data) {
    event = {
        .id = "msg_" + hash_token(fmt::format("{} {} {}", type_, session, which)).substr(0, 32),
        .session = session,
        .time = time,
        .body =
            proto::dump({{"type", type_}, {"timestamp", proto::time_text(time)}, {"data", data}})};
  };

  std::string cursor;
  if (type() == results().type()) {
    cursor = directory.results(*after, 1, false, [&](const Summary& summary) {
      take(summary.info.id, "", summary.ended_at.value_or(0) * 1000,
           summary_json(summary, signer, now));
      return true;
    });
  } else {
    std::vector<Directory::BegunTurn> found;
    cursor = directory.turns(*after, 1, found);
    for (const Directory::BegunTurn& turn : found) {
      take(turn.session, fmt::format("{} {} {}", turn.seat, turn.number, turn.began), turn.began,
           turn.json());
    }
  }
  if (!event) return std::nullopt;
  event->pending = directory.count_after(list_, *after, most_counted);
  event->when_delivered = {list_, cursor};
  return event;
}

std::optional<std::string> WebhookFeed::position(Store& store) const {
  std::optional<std::string> found;
  store.tables()->query("SELECT position FROM webhooks WHERE feed = $1", {std::string(list_)},
                        [&](const Tables::Row& row) { found = row.text(0); });
  return found;
}

}  // namespace gridstep::server
