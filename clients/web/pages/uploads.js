/** @import { DeviceSession } from "../../js/src/index.js" */
/** @import { App } from "../main.js" */
import { hasExpired, playerId } from "../access.js";
import { site, uploads } from "../device.js";
import { action, el, fill, save, timeText } from "../dom.js";
import { titleOf } from "./own_games.js";

/** What has been played on this device, and is not on the server. It is empty if that is nothing. @param {App} app */
export function uploadsCard(app) {
  const { client } = app;
  const element = el("div", { className: "uploads", role: "status" });
  /** @param {DeviceSession} kept */
  const refusedRow = (kept) =>
    el(
      "li",
      {},
      el("span", {}, el("b", {}, titleOf(app, kept)), " was not accepted", el("small", {}, `${timeText(kept.created_at)} · ${kept.refusal?.message}`)),
      action("Save", async () => save(`${kept.game}-${kept.session}.jsonl`, new Blob([await client.recording(kept.session)]))),
      action("Delete", () => client.forget(kept.session).then(show)),
    );
  const show = async () => {
    // A player who has never signed in has nobody to upload as.
    const open = (await client.deviceSessions().catch(() => [])).filter(({ player, result, summary, played_on }) => player && result && !summary && !played_on);
    const waiting = open.filter(({ refusal }) => !refusal).length;
    const until = playerId() && !hasExpired() ? "the server can be reached" : "you are signed in";
    const rows = open.filter(({ refusal }) => refusal).map(refusedRow);
    const count = waiting > 0 && el("p", {}, `${waiting === 1 ? "1 game waits" : `${waiting} games wait`} to be uploaded once ${until}.`);
    fill(element, open.length > 0 && el("section", "card", count, rows.length > 0 && el("ul", "own-games", ...rows)));
  };
  if (!site.game) show();
  uploads.addEventListener("upload", show, { signal: app.signal });
  // Somebody may just have signed in.
  if (playerId()) client.sync().catch(() => {});
  return element;
}
