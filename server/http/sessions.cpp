#include <spdlog/spdlog.h>

#include <algorithm>

#include "proto/json/json_text.hpp"
#include "server/access/tokens.hpp"
#include "server/directory/directory.hpp"
#include "server/http/api_routes.hpp"
#include "server/http/query.hpp"
#include "server/http/recordings.hpp"

namespace gridstep::server::api {
namespace {

using proto::Field;
using proto::Invalid;

std::string read_short_text(const Field& field, std::string_view what) {
  constexpr std::size_t longest = 256;
  std::string text = field.type() == Field::Type::text ? field.text() : "";
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
  if (text.empty() || text.size() > longest || std::ranges::any_of(text, is_control))
    field.refuse(fmt::format("{} of 1 to 256 bytes with no control characters", what));
  return text;
}

// As JSON, or empty.
std::string read_tags(const Field& given) {
  constexpr std::size_t most = 16;
  const std::vector<std::string> names = given.keys();
  if (names.size() > most) throw Invalid(fmt::format("tags may have {} entries at most", most));
  proto::ObjectText tags;
  for (const std::string& name : names) {
    if (name.size() > 64 || name.find(':') != std::string::npos || !is_plain_name(name) ||
        name.empty()) {
      throw Invalid(
          fmt::format("tags has {}, but a tag's name has up to 64 letters, digits and _ . -",
                      proto::excerpt(name)));
    }
    tags.text(name, read_short_text(given[name], "text"));
  }
  return names.empty() ? "" : tags.finish();
}

void reserve_seats(Plan& plan, const Field& body) {
  const Field players = body["players"];
  if (players.size() < 0) players.refuse("a list");
  Header& header = plan.request.header;
  const Range range = header.game->about.seats;
  if (!body["seats"].given()) {
    header.seats =
        static_cast<int>(std::clamp<std::ptrdiff_t>(players.size(), header.seats, range.max));
  }
  if (players.size() != header.seats) {
    throw Invalid(fmt::format("players must have one entry for each seat: {}, not {}", header.seats,
                              players.size()));
  }
  for (Seat seat = 0; seat < header.seats; ++seat) {
    const Field name = players.item(seat);
    std::string player =
        name.type() == Field::Type::none ? "" : read_short_text(name, "null, or a name");
    if (!player.empty() && seat >= header.seats - plan.request.bots)
      name.refuse("null, for a bot's seat");
    if (!player.empty() && std::ranges::count(plan.holders, player, &Plan::Holder::player) > 0) {
      throw Invalid(fmt::format("players names {} twice, and a player holds one seat at most",
                                proto::excerpt(player)));
    }
    plan.holders.push_back({std::move(player)});
  }
}

Plan plan_in(const ApiCall& call) try {
  const proto::Document document = call.body();
  const Field body = document.root();
  body.allow_only({"type", "game", "rules", "seed", "config", "level", "seats", "clock",
                   "turn_timeout", "move_time", "ahead", "bots", "players", "tags"});
  if (body["type"].given()) body["type"].choice({"create"});
  Plan plan{proto::read_create(
      body, proto::read_game(body, call.services().catalog, proto::read_rules(body)))};
  if (body["players"].given()) reserve_seats(plan, body);
  const auto is_named = [](const Plan::Holder& holder) { return !holder.player.empty(); };
  if (std::ranges::any_of(plan.holders, is_named) && !call.services().access.needs_tokens()) {
    throw Invalid(
        "players needs access tokens, or nobody could take their seat: set --jwt-secret-file or "
        "--jwks-file");
  }
  plan.tags = read_tags(body["tags"]);
  if (const std::optional<std::string> key = idempotency_key(call))
    plan.names.push_back("backend:" + hash_token(*key));
  return plan;
} catch (const Invalid& invalid) {
  throw proto::Refusal(proto::ErrorCode::bad_message, invalid.what());
}

std::string summary_of(const ApiCall& call, const Summary& summary) {
  return summary_text(summary, call.services().access, call.services().time.unix_millis());
}

void send_summary(const ApiCallPtr& call) {
  call->work([call] {
    call->answer(summary_of(*call, Directory(call->services().store).at(call->subject)));
  });
}

// People copy only the start of an id.
std::string whole_id(Store& store, const std::string& start) {
  constexpr std::size_t shortest = 6;
  if (start.size() < shortest || !is_plain_name(start)) return start;
  const std::vector<std::string> ids = store.starting_with(start, 2);
  if (ids.size() < 2) return ids.empty() ? start : ids.front();
  throw proto::Refusal(proto::ErrorCode::bad_message,
                       "several sessions' ids begin with " + proto::excerpt(start));
}

// A name that has been erased since can't be compared.
bool could_be_from(const Summary& summary, const Plan& plan) {
  if (summary.info.game != plan.request.header.game->about.name.view() ||
      std::ssize(summary.players) != plan.request.header.seats) {
    return false;
  }
  for (auto stored = summary.players.begin(); const Plan::Holder& holder : plan.holders) {
    if (!holder.player.empty() && !stored->empty() && holder.player != *stored) return false;
    ++stored;
  }
  return true;
}

Flow<> answer_creation(ApiCallPtr call) {
  const NodeThread& thread = call->node.thread();
  co_await thread.enter();
  const Plan plan = co_await thread.on_worker([&] { return plan_in(*call); });
  const Node::Placement anywhere;
  const Node::Created created = co_await call->node.create(plan, anywhere);
  co_await thread.enter();
  const Summary summary =
      co_await thread.on_worker([&] { return Directory(thread.services.store).at(created.id); });
  if (created.is_new || could_be_from(summary, plan)) {
    call->answer(summary_of(*call, summary), 201);
    co_return;
  }
  call->exchange->respond(error_response(
      409,
      {proto::ErrorCode::not_allowed,
       "the Idempotency-Key has been used for a session of another game, or of other players"}));
}

}  // namespace

std::optional<std::string> idempotency_key(const ApiCall& call) {
  std::optional<std::string> key = call.request.header("Idempotency-Key");
  if (key && key->empty()) throw Invalid("the Idempotency-Key header is empty");
  return key;
}

Flow<> summary_after(ApiCallPtr call, AdminCommand command) {
  try {
    co_await call->node.command(call->subject, command);
  } catch (const proto::Refusal& refusal) {
    // One whose log has expired has ended, and still has its summary.
    if (refusal.code != proto::ErrorCode::unknown_session) throw;
  }
  send_summary(call);
}

void create_session(const ApiCallPtr& call) {
  const Query none(call->request.query, {});
  start(call, answer_creation(call));
}

void show_session(const ApiCallPtr& call) {
  const Query none(call->request.query, {});
  call->work([call] {
    Store& store = call->services().store;
    call->answer(summary_of(*call, Directory(store).at(whole_id(store, call->subject))));
  });
}

void send_recording(const ApiCallPtr& call) {
  const Query known(call->request.query, {"frames"});
  send_download(call->node, call->subject, call->request, call->exchange, true);
}

void end_session(const ApiCallPtr& call) {
  const Query none(call->request.query, {});
  start(call, summary_after(call, {AdminCommand::Kind::stop}));
}

}  // namespace gridstep::server::api
