#include "server/host/terms.hpp"

namespace gridstep::server {

Terms::Terms(const SessionInfo& info)
    : clock(info.lockstep ? proto::Clock::lockstep : proto::Clock::realtime),
      secret_seed(info.secret_seed) {}

void Terms::note(const Entry& entry) {
  using Kind = Entry::Kind;
  switch (entry.kind) {
    case Kind::ahead: ahead = true; break;
    case Kind::secrets: has_secrets = true; break;
    case Kind::practice: is_practice = true; break;
    case Kind::origin: is_played_on = true; break;
    case Kind::device: is_from_device = true; break;
    case Kind::turn_timeout: turn_timeout = entry.number; break;
    case Kind::tags: tags = entry.text; break;
    case Kind::move_time:
      clock = proto::Clock::correspondence;
      move_time = entry.number;
      break;
    case Kind::attempt: {
      const proto::Document contest(entry.text);
      attempt = std::make_shared<const Attempt>(
          Attempt{ContestRules::read(contest.root()["name"].text(), contest.root()), entry.number});
      break;
    }
    default: break;
  }
}

}  // namespace gridstep::server
