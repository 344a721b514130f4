#pragma once

#include <functional>
#include <memory>
#include <string>
#include <variant>

#include "proto/recording/verifier.hpp"
#include "server/session/session.hpp"

// Work that may take longer than a tick. It runs on the workers, and answers on any thread.
namespace gridstep::server {

using Fail = std::function<void(const proto::Refusal&)>;
/// Calls `fail` at once if too much is waiting already.
void run_or_fail(const Services& services, Task task, const Fail& fail);

/// A `Node` is another, which has the session.
using Rebuilt = std::variant<std::shared_ptr<SessionParts>, proto::Refusal, Node>;
void set_up_session(const Services& services, const std::string& id, proto::Create request,
                    const std::function<void(const Rebuilt&)>& done);
void rebuild_session(const Services& services, const std::string& id,
                     const std::function<void(const Rebuilt&)>& done);

void send_missed_frames(const Services& services, CatchUp missed, const CallPtr& call);

/// A session whose seed is secret is `not_allowed` until it has ended.
using Download = std::variant<std::string, proto::Refusal>;
void download_recording(const Services& services, const std::string& id, proto::Form form,
                        const std::function<void(Download)>& done);

}  // namespace gridstep::server
