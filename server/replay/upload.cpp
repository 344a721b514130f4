#include "server/replay/upload.hpp"

#include "proto/recording/viewer_data.hpp"
#include "server/scripts/stored_scripts.hpp"

namespace gridstep::server {
namespace {

class Upload final : public Job {
 public:
  Upload(const Services& services, std::string recording, Grant grant,
         std::function<void(std::string)> done)
      : services_(services),
        recording_(std::move(recording)),
        grant_(std::move(grant)),
        done_(std::move(done)) {}

  Progress work(const Budget& budget) override try {
    if (!data_) {
      recall_script_of(recording_, services_);
      const proto::UploadLimits limits = upload_limits_of(services_.limits);
      grant_.require(
          *data_.emplace(std::move(recording_), services_.catalog, limits).header().game);
    }
    std::optional<std::string> json = data_->run(budget);
    if (!json) return Progress::unfinished;
    done_(std::move(*json));
    return Progress::done;
  } catch (const proto::Unreadable& unreadable) {
    throw unreadable_upload(unreadable);
  }

 private:
  const Services& services_;
  std::string recording_;
  Grant grant_;
  std::function<void(std::string)> done_;
  std::optional<proto::ViewerData> data_;
};

}  // namespace

// No tick that this server has recorded holds more inputs than a seat can queue.
proto::UploadLimits upload_limits_of(const Limits& limits) {
  return {.viewer_bytes = limits.viewer_bytes,
          .inputs_per_tick = limits.queued_commands,
          .cells_per_tick = limits.queued_commands * static_cast<std::size_t>(limits.board_cells),
          .values_per_line = limits.upload_line_values};
}

std::string recall_script_of(std::string_view recording, const Services& services) try {
  const std::string_view header =
      recording.substr(0, std::min(recording.find('\n'), services.limits.message_bytes));
  std::string digest = proto::script_in(header);
  recall_script(services.store, services.catalog, digest);
  return digest;
} catch (const proto::Invalid&) {
  return "";  // The reader says what is wrong.
} catch (const StoreError&) {
  throw store_is_failing();
}

proto::Refusal unreadable_upload(const std::exception& cause) {
  return {proto::ErrorCode::bad_message,
          std::string("the recording can't be read: ") + cause.what()};
}

void start_upload(const Services& services, Scheduler& scheduler, std::string recording,
                  Grant grant, Asker asker, std::function<void(std::string)> done) {
  scheduler.add(
      std::make_unique<Upload>(services, std::move(recording), std::move(grant), std::move(done)),
      std::move(asker), {Scheduler::Urgency::background, services.limits.upload_seconds});
}

}  // namespace gridstep::server
