#include "server/dispatch/client.hpp"

#include <algorithm>
#include <utility>

#include "core/support/prefetch.hpp"
#include "proto/wire/replies.hpp"

namespace gridstep::server {
namespace {

constexpr std::size_t congestion_bytes = std::size_t{256} << 10U;

}  // namespace

Client::Client(std::shared_ptr<Transport> transport, const Services& services, std::string address,
               std::string route)
    : transport_(std::move(transport)),
      services_(services),
      address_(std::move(address)),
      route_(std::move(route)) {}

void Client::send(Message message, Ticket ticket) {
  const std::lock_guard lock(mutex_);
  if (close_ || gone_) return;
  // Judged when a new batch begins, so that no cascade, however large, closes a client that keeps
  // up.
  const bool new_batch = !queue_.empty() && queue_.back().ticket != ticket;
  if (new_batch && unsent_ > services_.limits.unsent_bytes) {
    services_.metrics.count_refusal("slow_reader");
    drop_all({CloseCode::try_again, "more than the limit of " +
                                        std::to_string(services_.limits.unsent_bytes) +
                                        " unsent bytes; join again with `after`"});
    return;
  }
  const std::size_t bytes = message->size();
  unsent_ += bytes;
  queue_.push_back({std::move(message), ticket, bytes});
  wake_transport();
}

void Client::refuse(const proto::Refusal& refusal) {
  services_.metrics.count_refusal(name_of(refusal.code));
  send(share(proto::error_text(refusal)));
}

void Client::close(CloseCode code, std::string reason) {
  const std::lock_guard lock(mutex_);
  if (!close_) close_ = {code, std::move(reason)};
  wake_transport();
}

void Client::reserve() {
  const std::lock_guard lock(mutex_);
  if (!close_ && !gone_) queue_.emplace_back();
}

void Client::fill(std::vector<Message> messages) {
  const std::lock_guard lock(mutex_);
  const auto place = std::ranges::find(queue_, nullptr, &Queued::message);
  if (place == queue_.end()) return;
  // These don't count as unsent: the client has had no chance to read them.
  for (Message& message : messages) queue_.insert(place, {std::move(message)});
  queue_.erase(place);
  wake_transport();
}

void Client::abort(CloseCode code, std::string reason) {
  const std::lock_guard lock(mutex_);
  drop_all({code, std::move(reason)});
}

std::optional<Client::Outgoing> Client::take() {
  std::unique_lock lock(mutex_);
  if (queue_.empty() && close_) return Outgoing{.close = close_};
  if (queue_.empty() || !queue_.front().message) {
    asleep_ = true;
    return std::nullopt;
  }

  Queued& first = queue_.front();
  if (const Ticket ticket = first.ticket; !services_.journal.committed(ticket)) {
    lock.unlock();
    services_.journal.when_committed(ticket, [transport = transport_] { transport->flush(); });
    return std::nullopt;
  }
  Outgoing outgoing{std::move(first.message)};
  unsent_ -= first.counted_bytes;
  queue_.pop_front();
  return outgoing;
}

bool Client::congested() {
  const std::lock_guard lock(mutex_);
  const bool catching_up = !queue_.empty() && queue_.front().counted_bytes == 0;
  return catching_up || unsent_ > std::min(congestion_bytes, services_.limits.unsent_bytes / 4);
}

bool Client::closing() {
  const std::lock_guard lock(mutex_);
  return close_.has_value();
}

void Client::prefetch() const {
  constexpr std::size_t usual_transport_bytes = 640;
  gridstep::prefetch(this, sizeof *this);
  gridstep::prefetch(transport_.get(), usual_transport_bytes);
}

bool Client::enter(Membership membership) {
  const std::lock_guard lock(mutex_);
  if (!gone_) membership_ = std::move(membership);
  return !gone_;
}

void Client::exit() {
  const std::lock_guard lock(mutex_);
  membership_ = {};
}

Client::Membership Client::membership() {
  const std::lock_guard lock(mutex_);
  return membership_;
}

Client::Membership Client::hang_up() {
  const std::lock_guard lock(mutex_);
  gone_ = true;
  queue_.clear();
  unsent_ = 0;
  return std::exchange(membership_, {});
}

void Client::drop_all(Close close) {
  queue_.clear();
  unsent_ = 0;
  close_ = std::move(close);
  asleep_ = true;  // It may be waiting for a commit, which no longer matters.
  wake_transport();
}

void Client::wake_transport() {
  if (std::exchange(asleep_, false)) transport_->flush();
}

}  // namespace gridstep::server
