#include "server/replay/device_upload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "proto/recording/verifier.hpp"
#include "server/access/tokens.hpp"
#include "server/replay/upload.hpp"
#include "server/scripts/offered_games.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

[[noreturn]] void refuse_upload(ErrorCode code, std::string_view cause) {
  throw Refusal(code, fmt::format("the recording is refused: {}", cause));
}

// A device knows none of this server's limits, so the usual ones are allowed too.
bool is_within(const SessionLimits& limits, const SessionLimits& own) {
  const SessionLimits usual;
  return limits.ticks <= std::max(own.ticks, usual.ticks) &&
         limits.events <= std::max(own.events, usual.events) &&
         limits.instructions <= std::max(own.instructions, usual.instructions);
}

class UploadCheck final : public Job {
 public:
  UploadCheck(const Services& services, DeviceUpload upload, std::function<void(Plan)> done)
      : services_(services), upload_(std::move(upload)), done_(std::move(done)) {}

  Progress work(const Budget& budget) override try {
    if (!verifier_) begin();
    const std::optional<proto::Verification> found = verifier_->run(budget);
    if (!found) return Progress::unfinished;
    require_whole(*found);
    done_(plan());
    return Progress::done;
  } catch (const proto::Unreadable& unreadable) {
    throw unreadable_upload(unreadable);
  }

  std::size_t memory() const override { return verifier_ ? verifier_->simulation().memory() : 0; }

 private:
  void begin() {
    const std::string script = recall_script_of(upload_.recording, services_);
    if (!script.empty() && !services_.catalog.with_script(script))
      refuse_upload(ErrorCode::rules_mismatch, "this server has never served its script");
    in_.str(proto::with_few_values(std::move(upload_.recording), limits_));
    verifier_.emplace(in_, services_.catalog, [this](const Command& command) { add(command); });

    const Header& header = verifier_->header();
    const GameType& game = *header.game;
    upload_.grant.require(game);
    if (!game.about.on_device || !is_offered_for_devices(game.about.name))
      refuse_upload(ErrorCode::not_allowed, game.about.name.str() + " doesn't have on_device");
    if (script != (game.script ? game.script->digest : ""))
      refuse_upload(ErrorCode::rules_mismatch, "its header doesn't name its game's script");
    if (header.engine < 3 || header.rejects_out_of_turn ||
        header.is_cooperative() != game.about.look.cooperative ||
        !is_within(header.limits, services_.limits.session)) {
      refuse_upload(ErrorCode::bad_message, "no device writes such a header");
    }
    if (std::cmp_greater(verifier_->simulation().cells(), services_.limits.board_cells))
      refuse_upload(ErrorCode::bad_config, "its boards are past this server's limit");
  }

  bool is_offered_for_devices(Name name) const {
    return std::ranges::any_of(services_.catalog.offered(), [&](const GameType* game) {
      return game->about.name == name && game->about.on_device;
    });
  }

  void add(const Command& command) {
    const GameType& game = *verifier_->header().game;
    if (command.kind == CommandKind::input && game.role_of(command.action) == ActionRole::backend)
      refuse_upload(ErrorCode::not_allowed, "it has an action that only the backend can send");
    if (command.kind == CommandKind::timeout || command.kind == CommandKind::stop)
      refuse_upload(ErrorCode::not_allowed,
                    fmt::format("no device writes a {}", name_of(command.kind)));
    // Memory is counted differently there, so this server might have played on.
    if (command.kind == CommandKind::abort)
      refuse_upload(ErrorCode::rules_mismatch, "its rules ran out of a budget on the device");
    inputs_.count(command, verifier_->simulation());
    weight_ += command_weight(proto::command_line(game, command).size());
    if (const std::size_t most = services_.limits.copied_commands; weight_ > most)
      throw Refusal::too_large(
          fmt::format("the recording has more than the limit of {} commands", most));
    commands_.push_back(command);
  }

  void require_whole(const proto::Verification& found) const {
    const Simulation& simulation = verifier_->simulation();
    if (simulation.aborted()) {
      refuse_upload(ErrorCode::rules_mismatch,
                    "its rules ran out of a budget on this server: " + simulation.fault());
    }
    if (const auto& difference = found.difference) {
      refuse_upload(ErrorCode::rules_mismatch,
                    fmt::format("in tick {}, {}", difference->tick, difference->what));
    }
    if (found.cut || !simulation.result())
      refuse_upload(ErrorCode::bad_message, "its session has not ended");
  }

  Plan plan() {
    Header header = verifier_->header();
    if (!is_as_offered(services_.store, header)) header.level.clear();
    if (!is_digest(header.assets)) header.assets.clear();
    Simulation simulation = std::move(*verifier_).release();

    // It stands for the play, in whichever form that was written down.
    const std::string& player = upload_.grant.player();
    const std::string name =
        hash_token(fmt::format("{} {} {} {}", proto::quoted(player), simulation.tick(),
                               simulation.hash(), proto::header_line(verifier_->header())));
    const int bots = header.seats - 1;
    return {.request = {.header = std::move(header), .clock = upload_.clock, .bots = bots},
            .holders = {{player, {hash_token(services_.entropy.secret())}}},
            .names = {"device:" + name},
            .has_creator = true,
            .prefix =
                std::make_shared<Prefix>(Prefix{"", std::move(simulation), std::move(commands_)})};
  }

  const Services& services_;
  DeviceUpload upload_;
  std::function<void(Plan)> done_;
  proto::UploadLimits limits_ = upload_limits_of(services_.limits);
  proto::InputCounter inputs_{limits_};
  std::istringstream in_;
  std::optional<proto::Verifier> verifier_;
  std::vector<Command> commands_;
  std::size_t weight_ = 0;
};

}  // namespace

void start_device_upload(const Services& services, Scheduler& scheduler, DeviceUpload upload,
                         Asker asker, std::function<void(Plan)> done) {
  // The levels that were offered last may still be in line.
  scheduler.add(std::make_unique<UploadCheck>(services, std::move(upload), std::move(done)),
                std::move(asker),
                {Scheduler::Urgency::background, services.limits.upload_seconds,
                 services.journal.last_write()});
}

}  // namespace gridstep::server
