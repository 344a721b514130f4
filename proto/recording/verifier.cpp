#include "proto/recording/verifier.hpp"

#include <fmt/format.h>

#include <utility>

#include "proto/recording/board_text.hpp"
#include "proto/recording/comparison.hpp"
#include "proto/wire/frame_text.hpp"

namespace gridstep::proto {

std::optional<Verification> Verifier::run(const Budget& budget) {
  while (const Frame* frame = playback_.next(never, budget)) see(*frame);
  if (playback_.paused()) return std::nullopt;
  const bool lean = has_checks_ && !has_frames_;
  return Verification{std::move(difference_), !has_end_, reader_.torn_line(),
                      lean ? Form::lean : Form::full};
}

std::optional<Tick> Verifier::next_stop(const Simulation& simulation) {
  if (!line_) line_ = reader_.next();
  if (!line_) return std::nullopt;
  if (std::holds_alternative<FrameLine>(*line_) && !std::exchange(has_frames_, true) &&
      !difference_) {
    difference_ = first_unrecorded_;
  }
  if (difference_) return 0;
  if (!std::holds_alternative<Command>(*line_)) return tick_of(*line_);
  // Commands wait for the next line that says what came of them. Without such lines they'd pile up.
  constexpr std::size_t most_queued_commands = 4096;
  return simulation.queued_commands() < most_queued_commands ? 0 : tick_of(*line_) - 1;
}

void Verifier::take(Simulation& simulation) {
  RecordingLine line = *std::exchange(line_, std::nullopt);
  has_checks_ = has_checks_ || std::holds_alternative<CheckLine>(line);
  has_end_ = std::holds_alternative<EndLine>(line);
  if (difference_) return;
  if (const auto* frame = std::get_if<FrameLine>(&line)) compare(*frame);
  if (const auto* check = std::get_if<CheckLine>(&line)) compare(*check);
  if (const auto* end = std::get_if<EndLine>(&line)) compare(*end);
  if (auto* command = std::get_if<Command>(&line)) {
    last_command_tick_ = command->tick;
    if (command->tick <= simulation.tick()) refuse_order(command->tick);
    if (on_command_) on_command_(*command);
    if (command->kind == CommandKind::input && !simulation.result()) {
      open_inputs_[{command->seat, command->seq}] = *command;
    }
    simulation.submit(std::move(*command));
  }
}

void Verifier::see(const Frame& frame) {
  note_outcomes(frame);
  if (std::holds_alternative<FrameLine>(*line_) && tick_of(*line_) == frame.tick) {
    actual_frame_ = frame_text(frame);
  } else if (has_frames_ || !first_unrecorded_) {
    const char* const what = "the recording lacks this frame";
    // Before a check, the file is all but sure to be lean, and the whole report would be wasted.
    first_unrecorded_ = !has_frames_ && std::holds_alternative<CheckLine>(*line_)
                            ? Difference{frame.tick, reader_.line_number(), what}
                            : describe(frame.tick, what, "", frame_text(frame));
    if (has_frames_) difference_ = first_unrecorded_;
  }
}

void Verifier::note_outcomes(const Frame& frame) {
  for (const InputStatus& input : frame.inputs) {
    if (input.status == Status::held) continue;
    if (auto open = open_inputs_.extract({input.seat, input.seq})) {
      // A rejected input changes nothing, so it is a suspect in its own tick only.
      (input.status == Status::applied ? last_applied_ : last_rejected_) = {
          frame.tick, std::move(open.mapped())};
    }
  }
}

void Verifier::compare(const FrameLine& recorded) {
  const std::string actual = std::exchange(actual_frame_, {});
  if (actual.empty()) {
    difference_ = describe(recorded.tick, "the recorded frame did not happen", recorded.text, "");
  } else if (actual != recorded.text && !same_frame(recorded.text, actual)) {
    difference_ = describe(recorded.tick, "the frames differ", recorded.text, actual);
  }
}

void Verifier::compare(const CheckLine& recorded) {
  if (recorded.tick < simulation_.tick()) refuse_order(recorded.tick);
  if (simulation_.hash() != recorded.hash) {
    difference_ = describe(recorded.tick,
                           fmt::format("the hashes differ; they agreed after tick {}", agreed_),
                           check_line(recorded), check_line({recorded.tick, simulation_.hash()}));
  }
  agreed_ = recorded.tick;
}

void Verifier::compare(const EndLine& recorded) {
  const EndLine actual = end_of(simulation_);
  if (actual.tick != recorded.tick || actual.hash != recorded.hash ||
      !same_result(recorded.result, actual.result)) {
    difference_ = describe(actual.tick, "the ends differ", end_line(recorded), end_line(actual));
  } else if (last_command_tick_ > recorded.tick) {
    reader_.refuse(fmt::format("the end, in tick {}, follows a command for tick {}", recorded.tick,
                               last_command_tick_));
  }
}

Difference Verifier::describe(Tick tick, std::string what, std::string recorded,
                              std::string actual) const {
  const Header& header = reader_.header();
  const Tick suspect_from = has_frames_ ? tick : agreed_ + 1;
  const bool rejected_last =
      last_rejected_.tick >= suspect_from && last_rejected_.tick > last_applied_.tick;
  const Outcome& suspect = rejected_last ? last_rejected_ : last_applied_;
  return {.tick = tick,
          .line = reader_.line_number(),
          .what = std::move(what) + reader_.other_script(),
          .recorded = std::move(recorded),
          .actual = std::move(actual),
          .input = suspect.tick > 0 ? command_line(*header.game, suspect.input) : "",
          .board = board_text(simulation_.snapshot(), header.game->about),
          .fault = simulation_.fault()};
}

void Verifier::refuse_order(Tick tick) const {
  reader_.refuse(
      fmt::format("a line for tick {} comes after tick {} has run: lines must be in "
                  "tick order, each tick's commands first",
                  tick, simulation_.tick()));
}

}  // namespace gridstep::proto
