/* Gridstep's engine: the server's own host for one session, to run on a player's device.
 *
 * All text is UTF-8. What a function gives is valid until the next call on that engine or one of
 * its hosts. Use an engine and its hosts from one thread at a time. A function that fails gives
 * NULL, and then gridstep_error says why. */
#ifndef GRIDSTEP_ENGINE_H
#define GRIDSTEP_ENGINE_H

#ifndef GRIDSTEP_API
#define GRIDSTEP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct gridstep_engine;
struct gridstep_host;

/* It has the built-in games. Free its hosts before it. */
GRIDSTEP_API struct gridstep_engine* gridstep_engine_new(void);
GRIDSTEP_API void gridstep_engine_free(struct gridstep_engine* engine);
/* The last failure, as the protocol's `error` message. */
GRIDSTEP_API const char* gridstep_error(struct gridstep_engine* engine);

/* As the body of GET /games. */
GRIDSTEP_API const char* gridstep_games(struct gridstep_engine* engine);
/* Takes a body of GET /games/NAME/script, and gives the game's entry. If it `is_offered`, it takes
 * the place of any game of that name. Otherwise it serves only the sessions that name it. */
GRIDSTEP_API const char* gridstep_add_game(struct gridstep_engine* engine, const char* script, int is_offered);
/* The other way: what to keep beside a session that names this digest. */
GRIDSTEP_API const char* gridstep_script(struct gridstep_engine* engine, const char* digest);

/* A session's recording, from its log. */
GRIDSTEP_API const char* gridstep_recording(struct gridstep_engine* engine, const char* log, int with_frames);
/* As the answer to POST /replay. */
GRIDSTEP_API const char* gridstep_view(struct gridstep_engine* engine, const char* recording);
/* Empty if the recording replays exactly, and otherwise its first difference. */
GRIDSTEP_API const char* gridstep_verify(struct gridstep_engine* engine, const char* recording);

/* Like a connection to a server. With an empty log its first message is a `create`, and otherwise a
 * `join` of that log's session. */
GRIDSTEP_API struct gridstep_host* gridstep_host_new(struct gridstep_engine* engine, const char* log);
GRIDSTEP_API void gridstep_host_free(struct gridstep_host* host);
/* Queues one of the protocol's messages. */
GRIDSTEP_API void gridstep_host_send(struct gridstep_host* host, const char* message);
/* Does what is due. Gives the milliseconds until it is to be called again, or -1 if not before the
 * next message. */
GRIDSTEP_API int gridstep_host_run(struct gridstep_host* host);
/* After each run, take these two. The first is empty, or one line to add to the session's log.
 * Store it before you pass on the second, which has a message on each line. */
GRIDSTEP_API const char* gridstep_host_take_log(struct gridstep_host* host);
GRIDSTEP_API const char* gridstep_host_take_messages(struct gridstep_host* host);

#ifdef __cplusplus
}
#endif

#endif
