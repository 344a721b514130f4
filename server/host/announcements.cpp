#include "server/host/announcements.hpp"

#include "proto/recording/lines.hpp"
#include "proto/wire/frame_text.hpp"

namespace gridstep::server {
namespace {

std::optional<std::string> signed_result_of(const SessionState& state, const std::string& result,
                                            bool is_sealed) {
  const Terms& terms = state.terms();
  const Signer& signer = state.context().signer;
  if (!signer.signs() || terms.is_played_on) return std::nullopt;
  Outcome outcome{.session = state.id(),
                  .header = proto::header_line(state.header()),
                  .secret_seed = terms.secret_seed,
                  .clock = name_of(terms.clock),
                  .is_practice = terms.is_practice,
                  .players = state.seats().players(),
                  .bots = state.seats().bots(),
                  .contest = terms.attempt ? terms.attempt->contest.name : "",
                  .contest_is_open = is_sealed,
                  .tick = state.now(),
                  .hash = state.simulation().hash(),
                  .result = result,
                  .tags = terms.tags.value_or(""),
                  .is_from_device = terms.is_from_device};
  if (is_sealed) outcome.secret_fields = terms.attempt->contest.secret_fields;
  return signer.sign(outcome);
}

}  // namespace

proto::Presence presence_in(const SessionState& state) {
  proto::Presence presence{.players = state.seats().players()};
  for (Seat number = 0; const SeatRecord& seat : state.seats()) {
    const char* const absence = seat.is_free() ? "free" : "away";
    presence.seats.emplace_back(seat.is_bot || state.audience().on_seat(number) ? "connected"
                                                                                : absence);
    presence.names.push_back(seat.shown_name);
    if (!state.simulation().world().playing(number)) {
      presence.out.push_back(number);
      if (seat.resigned) presence.resigned.push_back(number);
    }
    ++number;
  }
  return presence;
}

proto::Joined joined_to(const SessionState& state) {
  const Terms& terms = state.terms();
  return {.session = state.id(),
          .header = state.header(),
          .secret_seed = terms.secret_seed,
          .clock = terms.clock,
          .presence = presence_in(state),
          .turn_timeout = terms.turn_timeout,
          .bots = state.seats().bots(),
          .contest = terms.attempt ? terms.attempt->contest.name : "",
          .secrets = state.simulation().keeps_secrets(),
          .move_time = terms.move_time};
}

std::vector<Addressed> ended_messages(const SessionState& state) {
  const Simulation& simulation = state.simulation();
  const auto& attempt = state.terms().attempt;
  const bool is_sealed = attempt && attempt->contest.is_open(state.context().time.unix_millis());
  std::optional<std::string_view> seed = state.header().seed;
  std::string result = proto::result_text(*simulation.result());
  if (is_sealed) {
    seed.reset();
    result = without_concealed(result);
  }
  const std::optional<std::string> signature = signed_result_of(state, result, is_sealed);
  const std::string fault = state.context().shows_faults ? simulation.fault() : "";

  std::vector<Addressed> messages;
  for (const Viewer viewer : viewers_of(state.header().seats)) {
    if (!state.audience().has(viewer)) continue;
    const Hash hash = simulation.hash_for(viewer);
    messages.push_back({share(proto::ended_text(state.now(), hash, result, seed, signature, fault)),
                        std::make_optional(viewer)});
  }
  return messages;
}

}  // namespace gridstep::server
