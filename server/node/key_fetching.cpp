#include "server/node/key_fetching.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <string>

namespace gridstep::server {
namespace {

using namespace std::chrono_literals;

Duration time_to_keep(const HttpClient::Response& response) {
  const std::chrono::seconds fresh_for = response.fresh_for.value_or(10min);
  // Some services forbid caching, but can't be asked for each token.
  return fresh_for <= 0s ? 1min : std::min<std::chrono::seconds>(fresh_for, 24h);
}

// Gives what was wrong with the answer, or nothing.
Flow<std::string> take_keys(const NodeThread& thread, PublicKeys& keys, std::size_t index,
                            const HttpClient::Response& response) {
  if (!response.has_good_status() || !response.failure.empty()) co_return response.fault();
  try {
    co_return co_await thread.on_worker([&] { return keys.take_fetched(index, response.body); });
  } catch (const proto::Refusal& refusal) {
    co_return refusal.what();
  }
}

}  // namespace

Flow<> keep_keys_fetched(const NodeThread& thread, HttpClient& client, PublicKeys& keys,
                         std::size_t index) {
  const Services& services = thread.services;
  const PublicKeys::Url source = keys.urls().at(index);
  // The first attempt is short, since the node isn't reported ready until that is over.
  HttpClient::Request request{.url = source.url,
                              .headers = {"Accept: application/json"},
                              .most_time = 2s,
                              .most_bytes = std::size_t{256} << 10U};
  Instant next_for_a_miss;
  co_await thread.enter();
  for (int failures = 0;;) {
    const std::uint64_t misses = keys.misses();
    const HttpClient::Response response = co_await client.call(thread.executor, request);
    const std::string fault = co_await take_keys(thread, keys, index, response);
    keys.note_attempt(index);
    request.most_time = 10s;
    services.metrics.count_key_fetch(fault.empty());
    failures = fault.empty() ? 0 : failures + 1;
    const Duration wait = fault.empty() ? time_to_keep(response) : retry_wait(failures, response);
    if (!fault.empty()) {
      spdlog::warn("can't get keys from {}: {}; trying again in {} s", source.shown, fault,
                   wait / 1s);
    }

    for (const Instant due = services.time.now() + wait; services.time.now() < due;) {
      // Anybody can send a token with an unknown key.
      if (keys.misses() != misses && services.time.now() >= next_for_a_miss) {
        next_for_a_miss = services.time.now() + 1min;
        break;
      }
      co_await thread.sleep(100ms);
    }
  }
}

}  // namespace gridstep::server
