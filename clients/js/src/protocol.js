// The shapes that go over the wire.

export const TICKS_PER_SECOND = 60;

/** The furthest that one `step` may reach past the seat's last. */
export const MAX_STEP = 3600;

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {number | boolean | string} Value */
/** @typedef {Record<string, Value>} Values */
/** @typedef {"realtime" | "lockstep" | "correspondence"} Clock */
/** @typedef {{kind: string, [field: string]: unknown}} Action */
/** @typedef {{width: number, height: number, layers?: number}} Board */

/** @typedef {{board?: number, layer?: number}} Placed */
/** @typedef {Placed & {kind: "create", id: number, piece: string, at: Cell, ticks: number, props?: Values}} CreateEvent */
/** @typedef {Placed & {kind: "destroy", id: number, at: Cell, to?: Cell, ticks: number}} DestroyEvent */
/** @typedef {Placed & {kind: "move", id: number, from: Cell, to: Cell, ticks: number}} MoveEvent */
/** @typedef {Placed & {kind: "swap", ids: [number, number], from: Cell, to: Cell, ticks: number}} SwapEvent */
/** @typedef {Placed & {kind: "update", id: number, piece?: string, props?: Values}} UpdateEvent */
/** @typedef {Placed & {kind: "cue", name: string, value?: number, at?: Cell}} CueEvent */
/** @typedef {CreateEvent | DestroyEvent | MoveEvent | SwapEvent} TimedEvent */
/** @typedef {TimedEvent | UpdateEvent | CueEvent} GameEvent */

/**
 * @typedef {object} InputStatus
 * @property {number} seat
 * @property {number} seq
 * @property {"held" | "applied" | "rejected"} status
 * @property {string} [reason]
 * @property {boolean} [repeat] A later play of a repeating input.
 */

/**
 * @typedef {object} Frame
 * @property {number} tick
 * @property {GameEvent[]} events
 * @property {InputStatus[]} [inputs]
 * @property {Values} [stats] Those that changed.
 * @property {{id?: number, stat?: string, seats?: number[], disguise?: string}[]} [sight] In recordings only.
 * @property {number} busy
 * @property {string} hash
 */

/**
 * @typedef {object} Snapshot
 * @property {number} tick
 * @property {string} hash
 * @property {number} busy
 * @property {Board[]} boards
 * @property {(Placed & {id: number, piece: string, at: Cell, props?: Values})[]} pieces
 * @property {Values} stats
 * @property {(TimedEvent & {start: number})[]} running
 */

/**
 * @typedef {object} Joined
 * @property {string} session
 * @property {number | null} seat Null for a spectator.
 * @property {string} [token] Takes the seat back. Keep it secret.
 * @property {number} [last_seq]
 * @property {string} game
 * @property {number} rules
 * @property {number} seats
 * @property {boolean} secret_seed
 * @property {Clock} clock
 * @property {number} [allowed]
 * @property {Record<string, unknown>} config
 * @property {number} [board] The seat's board.
 * @property {Presence} presence
 * @property {(string | null)[]} [players]
 * @property {number[]} [out]
 * @property {number[]} [resigned]
 * @property {number} [turn_timeout]
 * @property {number} [deadline]
 * @property {number} [move_time] In seconds.
 * @property {string} [deadline_at]
 * @property {boolean} [ahead] Turns are sent ahead.
 * @property {number} [now] The wall clock's tick, with `ahead`.
 * @property {boolean} [secrets] The frames and snapshots are this seat's view.
 * @property {number[]} [bots] The seats that bots play.
 * @property {string} [contest]
 * @property {string} [script] The digest of its Lua script.
 * @property {string} [assets] The digest of its pictures and sounds.
 * @property {string} [level]
 * @property {(string | null)[]} [names]
 * @property {Snapshot} snapshot
 */

/** @typedef {{reason: string, stats: Values, winners?: number[], concealed?: string[]}} Result */
/** @typedef {("connected" | "away" | "free")[]} Presence By seat. */

/**
 * @typedef {object} Ended
 * @property {number} tick
 * @property {Result} result
 * @property {string} seed An attempt has none while its contest is open.
 * @property {string} hash
 * @property {string} [signed_result] From a server that asks for access tokens.
 * @property {string} [fault] What went wrong in the rules, from a server with `--watch`.
 */

/**
 * @typedef {object} Summary
 * @property {string} session
 * @property {string} game
 * @property {number} rules
 * @property {Clock} clock
 * @property {string} [level]
 * @property {boolean} [practice]
 * @property {boolean} [device] It was played on a device, and uploaded.
 * @property {"waiting" | "running" | "ended"} state
 * @property {(string | null)[]} players By seat.
 * @property {number[]} bots
 * @property {string} [contest]
 * @property {{session: string | null, tick: number}} [from] What it plays on from.
 * @property {Record<string, string>} [tags]
 * @property {number} [move_time]
 * @property {number[]} [turn] The seats that a correspondence game waits for.
 * @property {string} [deadline] Until when.
 * @property {string} created_at
 * @property {string} [ended_at]
 * @property {Result} [result]
 * @property {string} [signed_result]
 */

/**
 * @typedef {object} Contest
 * @property {string} name
 * @property {string} game
 * @property {number} rules
 * @property {Record<string, unknown>} config
 * @property {string} closes_at
 * @property {number} attempts
 * @property {string} rank_by
 * @property {"highest" | "lowest"} order
 * @property {string[]} [counts]
 * @property {number} [away_limit] In seconds.
 * @property {string} [level]
 * @property {number} entrants
 * @property {number} [attempts_left] The player's, with one that is under way.
 */

/**
 * @typedef {object} LevelProgress
 * @property {string} level
 * @property {number} plays
 * @property {number} wins
 * @property {{session: string, stats: Values, device: boolean} | null} best The win with the highest score.
 */

/**
 * @typedef {object} Leaderboard
 * @property {{rank: number, player: string, value: number | null, session: string}[]} rows
 *   A value is null while it is concealed.
 * @property {number} entrants
 * @property {boolean} final The contest has closed, and its last attempt has ended.
 * @property {string | null} next
 */

/**
 * @typedef {object} Field
 * @property {string} name Dotted when nested.
 * @property {"integer" | "flag" | "text" | "rows" | "cell" | "ids" | "choice" | "list"} type
 * @property {string} [help]
 * @property {unknown} [default]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [options]
 * @property {Field[]} [item] Of a list. A plain item is one field with no name.
 */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {number} rules
 * @property {"turns" | "realtime"} pace
 * @property {{min: number, max: number}} seats
 * @property {Field[]} config
 * @property {{kind: string, fields: Field[], free?: boolean, backend?: boolean}[]} actions
 * @property {Record<string, string>} letters
 * @property {object} look How to draw and control it.
 * @property {string} [script] The digest of its Lua script.
 * @property {Record<string, unknown>[]} [levels] Configs to play through, in order.
 * @property {string[]} [level_ids]
 * @property {boolean} [on_device] Its rules are public, so an engine can play it.
 * @property {string} [assets] The digest of its pictures and sounds.
 */
