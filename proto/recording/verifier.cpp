#include "proto/recording/verifier.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "proto/recording/board_text.hpp"
#include "proto/recording/comparison.hpp"
#include "proto/wire/frame_text.hpp"

namespace gridstep::proto {
namespace {

// Commands wait for the next line that says what came of them. Without such lines they'd pile up.
constexpr std::size_t most_queued_commands = 4096;

class Verifier {
 public:
  explicit Verifier(RecordingReader& reader) : reader_(reader), simulation_(reader.start()) {}

  Verification run() && {
    while (std::optional<RecordingLine> line = reader_.next()) {
      std::visit([this](auto& any) { take(std::move(any)); }, *line);
    }
    const bool lean = has_checks_ && !has_frames_;
    return {std::move(difference_), !has_end_, lean ? Form::lean : Form::full};
  }

 private:
  void take(Command command) {
    last_command_tick_ = command.tick;
    if (difference_) return;
    if (command.tick <= simulation_.tick()) refuse_order(command.tick);
    if (simulation_.queued_commands() >= most_queued_commands) run_unrecorded(command.tick - 1);
    if (command.kind == CommandKind::input) open_inputs_[{command.seat, command.seq}] = command;
    simulation_.submit(std::move(command));
  }

  void take(const FrameLine& recorded) {
    if (!std::exchange(has_frames_, true) && !difference_) difference_ = first_unrecorded_;
    if (difference_) return;
    run_unrecorded(recorded.tick - 1);
    if (difference_) return;

    const Frame* frame = advance(recorded.tick);
    const std::string actual = frame ? frame_text(*frame) : "";
    if (!frame) {
      differ(recorded.tick, "the recorded frame did not happen", recorded.text, actual);
    } else if (actual != recorded.text && !same_frame(recorded.text, actual)) {
      differ(recorded.tick, "the frames differ", recorded.text, actual);
    }
  }

  void take(const CheckLine& recorded) {
    has_checks_ = true;
    if (!reach(recorded.tick)) return;
    if (simulation_.hash() != recorded.hash) {
      differ(recorded.tick, fmt::format("the hashes differ; they agreed after tick {}", agreed_),
             check_line(recorded), check_line({recorded.tick, simulation_.hash()}));
    }
    agreed_ = recorded.tick;
  }

  void take(const EndLine& recorded) {
    has_end_ = true;
    if (!reach(recorded.tick)) return;
    const EndLine actual = end_of(simulation_);
    if (actual.tick != recorded.tick || actual.hash != recorded.hash ||
        !same_result(recorded.result, actual.result)) {
      differ(actual.tick, "the ends differ", end_line(recorded), end_line(actual));
    } else if (last_command_tick_ > recorded.tick) {
      reader_.refuse(fmt::format("the end, in tick {}, follows a command for tick {}",
                                 recorded.tick, last_command_tick_));
    }
  }

  bool reach(Tick tick) {
    if (difference_) return false;
    if (tick < simulation_.tick() && !has_end_) refuse_order(tick);
    run_unrecorded(tick);
    return !difference_;
  }

  // A frame that the file lacks is a difference in the full form, and until the file's first frame
  // it isn't known which form that is.
  void run_unrecorded(Tick limit) {
    while (const Frame* frame = advance(limit)) {
      if (!has_frames_ && first_unrecorded_) continue;
      first_unrecorded_ =
          describe(frame->tick, "the recording lacks this frame", "", frame_text(*frame));
      if (!has_frames_) continue;
      difference_ = first_unrecorded_;
      return;
    }
  }

  const Frame* advance(Tick limit) {
    const Frame* frame = simulation_.advance(limit);
    if (!frame) return nullptr;
    for (const InputStatus& input : frame->inputs) {
      if (input.status == Status::held) continue;
      if (auto open = open_inputs_.extract({input.seat, input.seq})) {
        // A rejected input changes nothing, so it is a suspect in its own tick only.
        (input.status == Status::applied ? last_applied_ : last_rejected_) = {
            frame->tick, std::move(open.mapped())};
      }
    }
    return frame;
  }

  Difference describe(Tick tick, std::string what, std::string recorded, std::string actual) const {
    const Header& header = reader_.header();
    const Tick suspect_from = has_frames_ ? tick : agreed_ + 1;
    const bool rejected_last =
        last_rejected_.tick >= suspect_from && last_rejected_.tick > last_applied_.tick;
    const Outcome& suspect = rejected_last ? last_rejected_ : last_applied_;
    return {.tick = tick,
            .line = reader_.line_number(),
            .what = std::move(what),
            .recorded = std::move(recorded),
            .actual = std::move(actual),
            .input = suspect.tick > 0 ? command_line(*header.game, suspect.input) : "",
            .board = board_text(simulation_.snapshot(), header.game->about),
            .fault = simulation_.fault()};
  }

  void differ(Tick tick, std::string what, std::string recorded, std::string actual) {
    difference_ = describe(tick, std::move(what), std::move(recorded), std::move(actual));
  }

  [[noreturn]] void refuse_order(Tick tick) const {
    reader_.refuse(
        fmt::format("a line for tick {} comes after tick {} has run: lines must be in "
                    "tick order, each tick's commands first",
                    tick, simulation_.tick()));
  }

  struct Outcome {
    Tick tick = 0;
    Command input;
  };

  RecordingReader& reader_;
  Simulation simulation_;
  std::optional<Difference> difference_;
  std::optional<Difference> first_unrecorded_;
  std::map<std::pair<Seat, Seq>, Command> open_inputs_;
  Outcome last_applied_;
  Outcome last_rejected_;
  Tick last_command_tick_ = 0;
  Tick agreed_ = 0;
  bool has_frames_ = false;
  bool has_checks_ = false;
  bool has_end_ = false;
};

}  // namespace

Verification verify(std::istream& in, const Catalog& catalog) {
  RecordingReader reader(in, catalog);
  return Verifier(reader).run();
}

}  // namespace gridstep::proto
