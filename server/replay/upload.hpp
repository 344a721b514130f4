#pragma once

#include <functional>
#include <string>

#include "proto/recording/upload_limits.hpp"
#include "server/replay/scheduler.hpp"

namespace gridstep::server {

proto::UploadLimits upload_limits_of(const Limits& limits);
/// Has the catalog remember the script that a recording names, if the store has it. Gives its
/// digest, or empty text if it names none.
std::string recall_script_of(std::string_view recording, const Services& services);
proto::Refusal unreadable_upload(const std::exception& cause);

/// Runs a recording for the viewer. `done` is given the JSON that the viewer shows.
void start_upload(const Services& services, Scheduler& scheduler, std::string recording,
                  Grant grant, Asker asker, std::function<void(std::string)> done);

}  // namespace gridstep::server
