#include "server/http/viewer.hpp"

#include <spdlog/spdlog.h>

#include <sstream>
#include <utility>

#include "proto/recording/reader.hpp"
#include "proto/recording/viewer_data.hpp"

namespace gridstep::server {

using proto::ErrorCode;

Viewer::Viewer(const Services& services, std::string file)
    : services_(services), file_(std::move(file)) {}

void Viewer::run(std::string recording, Respond respond) {
  const std::lock_guard lock(mutex_);
  working_ = working_ || services_.workers.try_run([this] { work(); });
  if (working_) {
    jobs_.push_back({std::move(recording), std::move(respond)});
  } else {
    respond(error_response(503, {ErrorCode::server_full, "the server is busy; try again"}));
  }
}

HttpResponse Viewer::file() const {
  try {
    std::ostringstream text;
    text << proto::open_recording(file_).rdbuf();
    return {.content_type = "application/x-ndjson",
            .body = std::move(text).str(),
            .headers = {{"Cache-Control", "no-store"}}};
  } catch (const proto::Unreadable& unreadable) {
    return error_response(404, {ErrorCode::bad_message, file_ + ": " + unreadable.what()});
  }
}

void Viewer::work() {
  std::unique_lock lock(mutex_);
  while (!jobs_.empty()) {
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job.respond(answer(std::move(job.recording)));
    lock.lock();
  }
  working_ = false;
}

HttpResponse Viewer::answer(std::string recording) const {
  try {
    return {.body = proto::run_for_viewer(std::move(recording), services_.catalog,
                                          services_.limits.viewing)};
  } catch (const proto::Unreadable& unreadable) {
    return error_response(400, {ErrorCode::bad_message,
                                std::string("the recording can't be read: ") + unreadable.what()});
  } catch (const proto::TooLongToView& too_long) {
    return error_response(413, {ErrorCode::rate_limited,
                                std::string("the recording is too long: ") + too_long.what()});
  } catch (const std::exception& error) {
    spdlog::error("a recording for the viewer failed to run: {}", error.what());
    return error_response(500, {ErrorCode::server_full, "the recording failed to run"});
  }
}

}  // namespace gridstep::server
