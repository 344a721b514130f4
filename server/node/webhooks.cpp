#include "server/node/webhooks.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <optional>

#include "server/access/webhook_signature.hpp"
#include "server/directory/webhook_feed.hpp"
#include "server/node/node.hpp"

namespace gridstep::server {
namespace {

using namespace std::chrono_literals;

// The position is in the store alone, and moves once the receiver has taken an event. So whichever
// node leads after a crash repeats that event at most, and each attempt shows what erasure has
// left.
class WebhookSender {
 public:
  WebhookSender(Node& node, HttpClient& client, const WebhookOptions& options, WebhookFeed feed)
      : node_(node),
        thread_(node.thread()),
        services_(node.services()),
        client_(client),
        options_(options),
        feed_(feed) {}

  Flow<> run() {
    co_await thread_.enter();
    for (;;) {
      Duration pause = 250ms;
      try {
        const bool has_sent = co_await send_next();
        if (has_sent) continue;
      } catch (const proto::Refusal& refusal) {
        spdlog::error("can't follow the feed of the webhook {}: {}", feed_.type(), refusal.what());
        pause = 2s;
      }
      co_await thread_.sleep(pause);
    }
  }

 private:
  Flow<bool> send_next() {
    if (!node_.ready()) co_return false;
    const std::optional<WebhookEvent> event = co_await thread_.on_worker([&] { return look(); });
    // A node that was paused meanwhile may lead no more, and is then not ready.
    if (!event || services_.time.now() < next_attempt_ || !node_.ready()) co_return false;

    const HttpClient::Request request = request_for(*event);
    const HttpClient::Response response = co_await client_.call(thread_.executor, request);
    // The status is all that counts, also if what follows it is too long or too slow.
    services_.metrics.count_webhook(feed_.type(), response.has_good_status());
    if (!response.has_good_status()) {
      const std::chrono::seconds wait = retry_wait(++failures_, response);
      next_attempt_ = services_.time.now() + wait;
      spdlog::warn("session {}: can't deliver the webhook {}: {}; trying again in {} s",
                   event->session, feed_.type(), response.fault(), wait.count());
      co_return false;
    }
    if (std::exchange(failures_, 0) > 0)
      spdlog::info("the webhook {} is being delivered again", feed_.type());
    const WriteId moved = services_.journal.append(event->when_delivered);
    co_await thread_.committed(moved);
    co_return true;
  }

  // On a worker.
  std::optional<WebhookEvent> look() const {
    if (node_.cluster() && node_.cluster()->leader()) return std::nullopt;
    const std::int64_t now = services_.time.unix_millis();
    std::optional<WebhookEvent> event = feed_.next(services_.store, services_.access, now);
    const std::chrono::milliseconds lag(event ? std::max<std::int64_t>(now - event->time, 0) : 0);
    services_.metrics.set_webhook_backlog(feed_.type(), event ? event->pending : 0, lag);
    return event;
  }

  HttpClient::Request request_for(const WebhookEvent& event) const {
    HttpClient::Request request{
        .url = options_.url,
        .headers =
            webhook_headers(options_.keys, event.id, services_.time.unix_seconds(), event.body),
        .body = event.body,
        .most_time = 15s,
        .most_bytes = std::size_t{64} << 10U};
    request.headers.emplace_back("Content-Type: application/json");
    return request;
  }

  Node& node_;
  const NodeThread& thread_;
  const Services& services_;
  HttpClient& client_;
  const WebhookOptions& options_;
  WebhookFeed feed_;
  int failures_ = 0;
  Instant next_attempt_;
};

Flow<> send_webhooks(Node& node, HttpClient& client, WebhookOptions options, WebhookFeed feed) {
  WebhookSender sender(node, client, options, feed);
  co_await sender.run();
}

}  // namespace

void start_webhooks(Node& node, HttpClient& client, const WebhookOptions& options) {
  for (const WebhookFeed feed : {WebhookFeed::results(), WebhookFeed::turns()}) {
    // The journal keeps its order, so this is stored before any entry that this node adds.
    if (std::optional<MoveWebhook> first = feed.first_position(node.services().store))
      node.journal().append(*std::move(first));
    node.services().metrics.add_webhook(feed.type());
    node.flows().start(send_webhooks(node, client, options, feed));
  }
}

}  // namespace gridstep::server
