#pragma once

#include "server/dispatch/peers.hpp"
#include "server/net/asio.hpp"

namespace gridstep::server {

/// Waits in the leader's queue on a client's behalf, as `Peers::relay_match` describes.
Task start_queue_relay(const IoExecutor& executor, const SharedStore& store, Node leader,
                       std::string text, const std::string& address,
                       std::shared_ptr<Waiter> waiter);

}  // namespace gridstep::server
