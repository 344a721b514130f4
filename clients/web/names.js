/** @import { Session } from "../js/src/index.js" */

/** @typedef {Pick<Session, "seat" | "players"> & {names?: Session["names"]} & {info: {bots?: number[]}}} Seating */

const LONGEST_ID = 20;

/** An id from a login service says nothing, and takes all the room. @param {string} id */
export const shortened = (id) => ([...id].length > LONGEST_ID ? `${[...id].slice(0, 8).join("")}…` : id);

/** What a seat is called, by those at the table or, with none, in a recording. @param {number} seat @param {Seating} [table] */
export function seatName(seat, table) {
  if (seat === table?.seat) return "You";
  const bots = table?.info.bots ?? [];
  if (bots.includes(seat)) return bots.length > 1 ? `Bot ${bots.indexOf(seat) + 1}` : "Bot";
  return table?.names?.[seat] ?? shortened(table?.players[seat] ?? `Player ${seat + 1}`);
}

/** Empty while it is there and plays. @param {number} seat @param {Session} session */
export function absenceOf(seat, { resigned, out, presence }) {
  if (resigned.includes(seat)) return "resigned";
  if (out.includes(seat)) return "out";
  return presence[seat] === "connected" ? "" : presence[seat];
}

/** The clock starts with the last seat, which may be a while before a message tells of a tick. @param {Session} session */
export const awaitsPlayers = ({ tick, presence, info }) => tick === 0 && presence.includes("free") && info.clock !== "correspondence";
