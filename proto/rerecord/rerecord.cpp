#include "proto/rerecord/rerecord.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "proto/json/json.hpp"
#include "proto/rerecord/retiming.hpp"
#include "proto/rerecord/rules_change.hpp"
#include "proto/wire/frame_text.hpp"

namespace gridstep::proto {
namespace {

const InputOutcome* outcome_of(const Command& input, const PlayHistory& history) {
  const auto found = history.outcomes().find({input.seat, input.seq});
  return found == history.outcomes().end() ? nullptr : &found->second;
}

std::string describe(const InputOutcome* outcome) {
  if (!outcome) return "never judged";
  if (outcome->plays == 0) return fmt::format("rejected ({})", outcome->rejection);
  return outcome->plays == 1 ? "applied" : fmt::format("applied {} times", outcome->plays);
}

std::string describe(const Value& value) {
  return std::visit([](const auto& any) { return dump(OrderedJson(any)); }, value.variant());
}

// Reads the result leniently: a line that someone has mangled is still to be replaced.
Json part_of(const std::optional<std::string>& result, const char* name) {
  const Json json = result ? parse_json(*result) : Json();
  return json.contains(name) ? json[name] : Json();
}

class Review {
 public:
  Review(const Recorded& recorded, RetimedPlay retimed)
      : recorded_(recorded), retimed_(std::move(retimed)) {}

  Rerecording write() && {
    if (recorded_.history) {
      compare_ends();
      compare_outcomes();
    }
    list_commands_left_out();
    if (recorded_.history && !recorded_.history_is_partial) compare_stats();
    review_.scenario = std::move(retimed_.scenario);
    return std::move(review_);
  }

 private:
  void compare_ends() {
    const std::optional<EndLine>& end = recorded_.end;
    // Inputs that were added to a session that still ran may well take it to an end.
    if (!end || (!end->result && end->tick < recorded_.scenario.last_tick)) return;

    std::optional<std::string> result;
    if (retimed_.result) result = result_text(*retimed_.result);
    const Json was = part_of(end->result, "reason");
    const Json is = part_of(result, "reason");
    if (was != is) {
      review_.objections.push_back(fmt::format("it {}, and would {}",
                                               was.is_null() ? "didn't end" : "ended " + was.dump(),
                                               is.is_null() ? "not end" : "end " + is.dump()));
    } else if (part_of(end->result, "winners") != part_of(result, "winners")) {
      review_.remarks.push_back(fmt::format("winners: {} becomes {}",
                                            part_of(end->result, "winners").dump(),
                                            part_of(result, "winners").dump()));
    }
  }

  void compare_outcomes() {
    int unknown = 0;
    for (const Command& input : recorded_.scenario.commands) {
      if (input.kind != CommandKind::input) continue;
      const InputOutcome* was = outcome_of(input, *recorded_.history);
      const InputOutcome* is = outcome_of(input, retimed_.history);
      const auto object = [&](std::string_view before) {
        review_.objections.push_back(
            fmt::format("input {} of seat {}, in tick {}, {}, and would be {}", input.seq,
                        input.seat, input.tick, before, describe(is)));
      };
      // A partial history may also stop in the middle of a repeat.
      if (recorded_.history_is_partial && (!was || (input.repeat && was->plays > 0))) {
        ++unknown;
        if (!is || is->plays == 0) object("may have been applied");
      } else if (was && (!is || *was != *is)) {
        object("was " + describe(was));
      }
    }
    if (unknown == 0) return;
    review_.remarks.push_back(fmt::format(
        "the lean form doesn't say what became of {} of its inputs under the old rules", unknown));
  }

  // A cut or hand-written file never claimed that the session lasts until its last command.
  void list_commands_left_out() {
    const std::span left_out =
        std::span(recorded_.scenario.commands).subspan(retimed_.scenario.commands.size());
    if (left_out.empty()) return;
    (recorded_.end && recorded_.history ? review_.objections : review_.remarks)
        .push_back(fmt::format("left out {} commands that follow the end, in tick {}",
                               left_out.size(), retimed_.scenario.last_tick));
    for (const Command& command : left_out) {
      review_.remarks.push_back("left out " +
                                command_line(*recorded_.scenario.header.game, command));
    }
  }

  void compare_stats() {
    if (!recorded_.end) return;
    for (const auto& [name, was] : recorded_.history->stats()) {
      const Value* is = retimed_.stats.find(name);
      if (is && *is == was) continue;
      review_.remarks.push_back(fmt::format("{}: {} becomes {}", name.view(), describe(was),
                                            is ? describe(*is) : "unset"));
    }
  }

  const Recorded& recorded_;
  RetimedPlay retimed_;
  Rerecording review_;
};

// In order of preference. In real time, what an input does depends on just when it comes.
std::vector<Timing> timings_to_try(const Recorded& recorded, bool retime) {
  if (!retime) return {Timing::as_recorded};
  const bool turns = recorded.scenario.header.game->about.pace == Pace::turns;
  if (!recorded.history) return {Timing::when_settled};
  if (recorded.history_is_partial) return {Timing::when_settled, Timing::as_recorded};
  if (turns) return {Timing::when_settled, Timing::at_milestones, Timing::as_recorded};
  return {Timing::at_milestones, Timing::as_recorded, Timing::when_settled};
}

std::pair<std::size_t, std::size_t> harm_of(const Rerecording& rerecording) {
  return {rerecording.objections.size(), rerecording.remarks.size()};
}

}  // namespace

Rerecording rerecord(const Recorded& recorded, const GameType& rules, bool retime) {
  const auto unfit = [&](const std::exception& error) {
    return Unreadable(fmt::format("it doesn't fit rules {}: {}", rules.about.rules, error.what()));
  };
  try {
    const Scenario wanted = moved_to(rules, recorded.scenario);
    std::optional<Rerecording> best;
    for (const Timing timing : timings_to_try(recorded, retime)) {
      Rerecording tried = Review(recorded, retime_play(recorded, wanted, timing)).write();
      if (!best || harm_of(tried) < harm_of(*best)) best = std::move(tried);
      if (best->objections.empty() && best->remarks.empty()) break;
    }
    return std::move(*best);
  } catch (const Invalid& invalid) {
    throw unfit(invalid);
  } catch (const ConfigError& refused) {
    throw unfit(refused);
  }
}

}  // namespace gridstep::proto
