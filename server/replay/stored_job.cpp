#include "server/replay/stored_job.hpp"

#include <spdlog/spdlog.h>

namespace gridstep::server {

Job::Progress StoredJob::work(const Budget& budget) {
  try {
    return go_on(budget);
  } catch (const proto::Refusal& refusal) {
    if (refusal.code == proto::ErrorCode::rules_mismatch)
      spdlog::warn("session {}: {}", id_, refusal.what());
    throw;
  } catch (const DamagedLog& damaged) {
    spdlog::error("session {}: {}", id_, damaged.what());
    throw proto::Refusal(proto::ErrorCode::rules_mismatch, damaged.what());
  } catch (const StoreError& error) {
    spdlog::error("session {}: can't be read: {}", proto::excerpt(id_), error.what());
    throw store_is_failing();
  }
}

}  // namespace gridstep::server
