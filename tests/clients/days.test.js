// Games over days and free actions, on the page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { as, backendFlags } from "../server/support/backend.js";
import { root } from "../server/support/program.js";
import { boardShown, meter, says, sessionIdOf, settled } from "./support/browser.js";
import { onEachDevice } from "./support/devices.js";

const examples = ["words", "reversi"].flatMap((game) => ["--script", join(root, "docs/examples", game)]);
const ticksDrawn = (page) => page.evaluate(() => window.gridstep.session.timeline.frames(0, 1e9).map(({ tick }) => tick));

async function chooseDays(page, game) {
  await page.check(`input[value=${game}]`);
  await page.selectOption("[name=move_time]", { label: "3 days" });
}

onEachDevice("a challenger plays a word before the other has come, and later sees the answer played", async ({ open, press, touch, look }) => {
  const ann = await open();
  await chooseDays(ann, "words");
  await ann.fill("[name=seed]", "42");
  await look(ann, "days-setup");
  await press(ann, "Play Words");
  await says(ann, "You can make your move before they come.");
  await look(ann, "days-invite");
  await ann.keyboard.press("Escape");
  await says(ann, "Your turn · 3 days left");
  await press(ann, "Play");
  await says(ann, "first move some tiles onto the board");
  for (const [from, to] of [[5, 5], [3, 6], [6, 7], [7, 8]]) {
    await touch(ann, [from, 12], [to, 5]);
    await settled(ann);
  }
  await look(ann, "words-laid-out");
  await press(ann, "Play");
  await says(ann, "SALT");
  const id = await sessionIdOf(ann);
  await press(ann, "All games");
  await says(ann, "Running games");

  const bob = await open(`/#join=${id}`);
  await says(bob, "Your turn");
  await bob.evaluate(() => window.gridstep.session.input({ kind: "word", at: [8, 5], down: true, text: "tray" }));
  await says(bob, "TRAY");

  await ann.reload();
  await ann.locator("main > :first-child li", { hasText: /Words.*3 days left/ }).waitFor();
  await look(ann, "days-your-turn");
  await press(ann, "Move");
  await meter(ann, "score.1", "14").waitFor();
  assert.deepEqual(await ticksDrawn(ann), (await ticksDrawn(bob)).slice(-4));
  await look(ann, "words-answered");
}, examples);

onEachDevice("signed-in players meet in the queue, find the game on another device, and agree a draw", async ({ open, press, touch, look }) => {
  const signIn = (name) => open(`/#auth=${as(name).auth}`);
  const [ann, bob] = [await signIn("ann"), await signIn("bob")];
  for (const page of [ann, bob]) {
    await chooseDays(page, "reversi");
    await press(page, "Quick match");
    if (page === ann) await says(page, "begins when 2 players are here");
  }
  await boardShown(ann);
  await says(bob, "ann's turn · 3 days left");
  await bob.close();
  await touch(ann, [3, 2]);
  await meter(ann, "discs.0", "4").waitFor();
  await press(ann, "Offer a draw");
  await says(ann, "Asks for");
  await look(ann, "reversi");

  const elsewhere = await signIn("bob");
  await press(elsewhere, "Move");
  await says(elsewhere, "Your turn");
  await look(elsewhere, "reversi-offer");
  await press(elsewhere, "Accept a draw");
  assert.equal((await ann.evaluate(() => window.gridstep.session.finished())).result.reason, "agreed");
}, [...backendFlags, ...examples]);
