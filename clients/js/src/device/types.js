/** @import { Clock, Game, Result, Summary } from "../protocol.js" */

/**
 * What the client needs of `gridstep-engine`.
 * @typedef {object} Engine
 * @property {() => Game[]} games
 * @property {(files: Record<string, string>, options?: {entry?: string, assets?: string, isOffered?: boolean}) => Game} addGame
 * @property {(digest: string) => string} script
 * @property {(recording: string) => any} view
 * @property {(log?: string) => Host} host
 * @property {(log: string, frames: boolean) => string} recording
 */

/**
 * @typedef {object} Host
 * @property {(message: string) => void} send
 * @property {() => {wait: number, log: string, messages: string[]}} run
 * @property {() => void} free
 */

/**
 * Texts by key. Each call is whole or has no effect, also between tabs or processes.
 * @typedef {object} DeviceStorage
 * @property {(key: string) => Promise<string | undefined>} get
 * @property {(key: string, value: string) => Promise<unknown>} put
 * @property {(key: string, value: string) => Promise<boolean>} add As `put`, but it gives false if the key is taken.
 * @property {(prefix: string) => Promise<string[]>} list The values whose keys begin so, in the order of their keys.
 * @property {(prefix: string) => Promise<unknown>} remove All whose keys begin so.
 */

/**
 * A session that has been played on this device.
 * @typedef {object} DeviceSession
 * @property {string} session Its id here. The server gives it another.
 * @property {string} game
 * @property {string} [level]
 * @property {string} [script]
 * @property {Clock} clock
 * @property {string | null} player Null if nobody had signed in yet.
 * @property {string} created_at
 * @property {boolean} [played_on] It has a `from`, and so is never uploaded.
 * @property {Result} [result] Once it has ended.
 * @property {Summary} [summary] The server's, once it has been uploaded.
 * @property {{code: string, message: string}} [refusal] Why the server didn't take it.
 */

export {};
