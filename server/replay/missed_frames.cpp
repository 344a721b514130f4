#include "server/replay/missed_frames.hpp"

#include "proto/wire/frame_text.hpp"
#include "server/replay/stored_job.hpp"

namespace gridstep::server {
namespace {

class CatchingUp final : public StoredJob {
 public:
  CatchingUp(const Services& services, CatchUp wanted, TakeMessages take)
      : StoredJob(services, wanted.joined.session),
        wanted_(std::move(wanted)),
        take_(std::move(take)),
        missed_{wanted_.joined.viewer()} {}

  void hand_over(Task resume) override { take_(missed_.take(wanted_.joined), std::move(resume)); }

 private:
  Progress go_on(const Budget& budget) override {
    constexpr std::size_t batch_bytes = std::size_t{256} << 10U;
    if (!rebuild_) rebuild_.emplace(log(), services().catalog);
    if (!missed_.gather(*rebuild_, wanted_.after, wanted_.up_to, batch_bytes, budget)) {
      return missed_.bytes < batch_bytes ? Progress::unfinished : Progress::awaits_reader;
    }
    hand_over({});
    return Progress::done;
  }

  CatchUp wanted_;
  TakeMessages take_;
  std::optional<Rebuild> rebuild_;
  MissedFrames missed_;
};

}  // namespace

bool MissedFrames::gather(Rebuild& rebuild, Tick after, Tick up_to, std::size_t most_bytes,
                          const Budget& budget) {
  if (!is_past_snapshot) {
    if (!rebuild.skip_to(after, budget)) return false;
    snapshot = rebuild.simulation().snapshot_for(viewer);
    is_past_snapshot = true;
  }
  while (const Frame* frame = rebuild.next(up_to, budget)) {
    const Frame* seen = rebuild.simulation().frame_for(viewer, *frame);
    if (seen) bytes += frames.emplace_back(proto::frame_text(*seen)).size();
    if (bytes >= most_bytes) return false;
  }
  return !rebuild.paused();
}

std::vector<Message> MissedFrames::take(const proto::Joined& joined) {
  const auto kept = std::make_shared<const std::pair<std::vector<std::string>, Quota::Slot>>(
      std::exchange(frames, {}), std::move(held));
  std::vector<Message> messages;
  if (snapshot) messages.push_back(share(proto::joined_text(joined, *std::exchange(snapshot, {}))));
  for (const std::string& frame : kept->first) messages.emplace_back(kept, &frame);
  bytes = 0;
  return messages;
}

void start_catch_up(const Services& services, Scheduler& scheduler, CatchUp wanted, Asker asker,
                    TakeMessages take) {
  const Scheduler::Terms terms{Scheduler::Urgency::rejoin, services.limits.replay_seconds,
                               wanted.ticket};
  scheduler.add(std::make_unique<CatchingUp>(services, std::move(wanted), std::move(take)),
                std::move(asker), terms);
}

}  // namespace gridstep::server
