#include "server/budgets/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <array>

#include "proto/wire/refusal.hpp"

namespace gridstep::server {

struct Metrics::Series {
  template <class Kind>
  prometheus::Family<Kind>& family(prometheus::detail::Builder<Kind> builder,
                                   const std::string& name, const std::string& help) {
    return builder.Name("gridstep_" + name).Help(help).Register(registry);
  }
  prometheus::Gauge& gauge(const std::string& name, const std::string& help) {
    return family(prometheus::BuildGauge(), name, help).Add({});
  }
  prometheus::Histogram& histogram(const std::string& name, const std::string& help) {
    const prometheus::Histogram::BucketBoundaries seconds{0.0005, 0.001, 0.002, 0.005, 0.01,
                                                          0.0167, 0.05,  0.25,  1};
    return family(prometheus::BuildHistogram(), name, help).Add({}, seconds);
  }
  prometheus::Counter* inputs_with(Status status) {
    return &inputs.Add({{"outcome", std::string(name_of(status))}});
  }
  prometheus::Counter& webhooks_with(std::string_view type, bool is_delivered) {
    return webhooks.Add(
        {{"type", std::string(type)}, {"outcome", is_delivered ? "delivered" : "failed"}});
  }

  prometheus::Registry registry;
  prometheus::Gauge& sessions = gauge("sessions", "Sessions in memory");
  prometheus::Gauge& connections = gauge("connections", "Open connections, HTTP and WebSocket");
  prometheus::Gauge& relayed =
      gauge("relayed_connections", "Those whose session is on another node");
  prometheus::Gauge& tickets = gauge("tickets", "Players waiting for a match");
  prometheus::Gauge& memory =
      gauge("memory_bytes", "Of sessions and replays, as the budgets count it");
  prometheus::Histogram& match_waits =
      family(prometheus::BuildHistogram(), "match_wait_seconds", "How long matched players waited")
          .Add({}, prometheus::Histogram::BucketBoundaries{0.1, 1, 2, 5, 10, 30, 60, 300});
  prometheus::Gauge& store_healthy = gauge("store_healthy", "0 while commits fail");
  prometheus::Histogram& lateness =
      histogram("tick_lateness_seconds", "How long after its time a due session was run");
  prometheus::Histogram& commits = histogram("commit_seconds", "How long a group of writes took");
  prometheus::Family<prometheus::Counter>& refusals =
      family(prometheus::BuildCounter(), "refusals_total", "Refused messages and connections");
  prometheus::Family<prometheus::Counter>& inputs =
      family(prometheus::BuildCounter(), "inputs_total", "Input statuses sent");
  std::array<prometheus::Counter*, 3> inputs_by_status{
      inputs_with(Status::held), inputs_with(Status::applied), inputs_with(Status::rejected)};
  prometheus::Family<prometheus::Counter>& key_fetches =
      family(prometheus::BuildCounter(), "key_fetches_total", "Requests for a --jwks-url");
  prometheus::Family<prometheus::Counter>& webhooks =
      family(prometheus::BuildCounter(), "webhook_attempts_total", "Requests to --webhook-url");
  prometheus::Family<prometheus::Gauge>& webhooks_pending =
      family(prometheus::BuildGauge(), "webhook_pending", "Events that wait, up to 10,000");
  prometheus::Family<prometheus::Gauge>& webhook_lag =
      family(prometheus::BuildGauge(), "webhook_lag_seconds", "The age of the oldest of those");
};

Metrics::Metrics() : series_(std::make_shared<Series>()) {
  // A counter that first appears at 1 shows no rate, so each starts at 0.
  for (int code = 0; code <= static_cast<int>(proto::ErrorCode::rules_mismatch); ++code) {
    series_->refusals.Add({{"cause", std::string(name_of(static_cast<proto::ErrorCode>(code)))}});
  }
  series_->refusals.Add({{"cause", "slow_reader"}});
}

void Metrics::count_inputs(const Frame& frame) const {
  for (const InputStatus& input : frame.inputs) {
    series_->inputs_by_status.at(static_cast<std::size_t>(input.status))->Increment();
  }
}

void Metrics::count_refusal(std::string_view cause) const {
  series_->refusals.Add({{"cause", std::string(cause)}}).Increment();
}

void Metrics::observe_lateness(Seconds lateness) const {
  series_->lateness.Observe(lateness.count());
}

void Metrics::observe_match(Seconds wait) const {
  series_->match_waits.Observe(wait.count());
}

void Metrics::observe_commit(Seconds duration) const {
  series_->commits.Observe(duration.count());
}

void Metrics::count_key_fetch(bool is_good) const {
  series_->key_fetches.Add({{"outcome", "fetched"}}).Increment(is_good ? 1 : 0);
  series_->key_fetches.Add({{"outcome", "failed"}}).Increment(is_good ? 0 : 1);
}

void Metrics::add_webhook(std::string_view type) const {
  for (const bool is_delivered : {true, false}) series_->webhooks_with(type, is_delivered);
  set_webhook_backlog(type, 0, {});
}

void Metrics::count_webhook(std::string_view type, bool is_delivered) const {
  series_->webhooks_with(type, is_delivered).Increment();
}

void Metrics::set_webhook_backlog(std::string_view type, std::int64_t pending, Seconds lag) const {
  const prometheus::Labels labels{{"type", std::string(type)}};
  series_->webhooks_pending.Add(labels).Set(static_cast<double>(pending));
  series_->webhook_lag.Add(labels).Set(lag.count());
}

std::string Metrics::text(const Gauges& gauges) const {
  series_->sessions.Set(static_cast<double>(gauges.sessions));
  series_->connections.Set(static_cast<double>(gauges.connections));
  series_->relayed.Set(static_cast<double>(gauges.relayed));
  series_->tickets.Set(static_cast<double>(gauges.tickets));
  series_->memory.Set(static_cast<double>(gauges.memory_bytes));
  series_->store_healthy.Set(gauges.store_is_healthy ? 1 : 0);
  return prometheus::TextSerializer().Serialize(series_->registry.Collect());
}

}  // namespace gridstep::server
