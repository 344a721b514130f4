#pragma once

#include <functional>
#include <string>

#include "server/host/set_up.hpp"
#include "server/replay/scheduler.hpp"

namespace gridstep::server {

/// What a player has played on their own device.
struct DeviceUpload {
  std::string recording;
  /// A recording doesn't tell, and the rules don't depend on it.
  proto::Clock clock = proto::Clock::realtime;
  Grant grant;
};

/// Runs the recording, and believes nothing else of it. `done` is given the plan of a session that
/// has ended as that run did.
void start_device_upload(const Services& services, Scheduler& scheduler, DeviceUpload upload,
                         Asker asker, std::function<void(Plan)> done);

}  // namespace gridstep::server
