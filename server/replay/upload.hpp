#pragma once

#include <functional>
#include <string>

#include "server/replay/scheduler.hpp"

namespace gridstep::server {

/// Runs a recording for the viewer. `done` is given the JSON that the viewer shows.
void start_upload(const Services& services, Scheduler& scheduler, std::string recording,
                  Grant grant, Asker asker, std::function<void(std::string)> done);

}  // namespace gridstep::server
