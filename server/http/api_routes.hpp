#pragma once

#include "server/http/api.hpp"

namespace gridstep::server::api {

// listings.cpp
void list_sessions(const ApiCallPtr& call);
void list_own_sessions(const ApiCallPtr& call);
void list_results(const ApiCallPtr& call);
void list_turns(const ApiCallPtr& call);

// sessions.cpp
void create_session(const ApiCallPtr& call);
void show_session(const ApiCallPtr& call);
void send_recording(const ApiCallPtr& call);
void end_session(const ApiCallPtr& call);
/// Answers with the session's summary, once it has obeyed.
Flow<> summary_after(ApiCallPtr call, AdminCommand command);
/// Throws `proto::Invalid`.
std::optional<std::string> idempotency_key(const ApiCall& call);

// backend_inputs.cpp
void play_action(const ApiCallPtr& call);
void resign_seat(const ApiCallPtr& call);

// levels.cpp
void list_own_levels(const ApiCallPtr& call);
void list_levels(const ApiCallPtr& call);
void upload_session(const ApiCallPtr& call);

// rooms.cpp
void show_room(const ApiCallPtr& call);

// erasure.cpp
void erase_session(const ApiCallPtr& call);
void erase_player(const ApiCallPtr& call);

// contests.cpp
void put_contest(const ApiCallPtr& call);
void show_contest(const ApiCallPtr& call);
void show_leaderboard(const ApiCallPtr& call);

}  // namespace gridstep::server::api
