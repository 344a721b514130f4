// Who is who on the page: seats, names, rooms, rematches and contests.
import assert from "node:assert/strict";
import { as, Backend, backendFlags } from "../server/support/backend.js";
import { boardShown, says, sessionIdOf, startGame } from "./support/browser.js";
import { onEachDevice } from "./support/devices.js";

const UUID = "3f2b8c1e-7d4a-4e6b-9a55-0c1d2e3f4a5b";
const signedIn = (sub, claims) => `#auth=${as(sub, claims).auth}`;
const seatOf = async (page) => (await boardShown(page), page.evaluate(() => window.gridstep.session.seat));
const resign = (page) => page.evaluate(() => void window.gridstep.session.resign());

async function visit(page, url) {
  await page.goto("about:blank");
  await page.goto(url);
}

onEachDevice("a seat belongs to its player, whoever else uses that browser", async ({ server, open, press, look }) => {
  const backend = new Backend(server);
  const page = await open(`/${signedIn("ann", { name: "<b>Ann</b>" })}`);
  await says(page, "Signed in as <b>Ann</b>.");
  await startGame(page, "match3", { seats: 2 });
  const [id, own] = [await sessionIdOf(page), page.url()];
  await visit(page, `${server.url}/${signedIn(UUID)}&join=${id}`);
  assert.equal(await seatOf(page), 1);
  await page.locator(".panel .name", { hasText: "<b>Ann</b>" }).waitFor();

  const elsewhere = await open(`${own}&auth=${as("ann").auth}`);
  assert.equal(await seatOf(elsewhere), 0);
  await resign(page);
  await elsewhere.locator(".end th", { hasText: "3f2b8c1e…" }).waitFor();
  await look(elsewhere, "end-long-name");
  await press(elsewhere, "All games");
  await says(elsewhere, "with 3f2b8c1e…, won");

  await backend.ask("PUT /admin/contests/daily", { game: "match3", closes_at: "2100-01-01T00:00:00Z" });
  await visit(page, `${server.url}/${signedIn("ann")}&contest=daily`);
  await press(page, "Play");
  await boardShown(page);
  const attempt = page.url();
  await visit(page, `${attempt}&auth=${as("bob").auth}`);
  await says(page, "That didn't work");

  await visit(elsewhere, `${server.url}/#contest=daily`);
  await says(elsewhere, "Nobody has finished yet.");
  await visit(page, `${attempt}&auth=${as("ann").auth}`);
  await boardShown(page);
  await resign(page);
  await elsewhere.locator("tr.own").waitFor();
  await says(elsewhere, "You have no attempt left.");
  assert.equal(await elsewhere.getByRole("button", { name: "Play" }).count(), 0);
  await look(elsewhere, "contest-played");

  const { session } = await backend.ask("POST /admin/sessions", { game: "match3", seats: 2, players: ["ann", "bob"] });
  await visit(page, `${server.url}/#join=${session}`);
  await says(page, "Kept for bob");
  await visit(page, `${server.url}/${signedIn("ann", { exp: 1 })}`);
  await says(page, "You are not signed in");
  assert.doesNotMatch(await page.innerText("body"), /Signed in as|HS256/);
}, backendFlags);

onEachDevice("a code is a room, and each is told when the other wants a rematch", async ({ server, open, press, look }) => {
  const [ann, bob] = [await open(), await open()];
  await ann.check("input[value=match3]");
  await ann.fill("[name=room]", "Blue 7");
  await press(ann, "Quick match");
  await says(ann, "The first player's settings hold");
  await look(ann, "room");
  await bob.check("input[value=stack]");
  await bob.fill("[name=room]", " blue7");
  await bob.click("form .primary");
  assert.deepEqual([await seatOf(ann), await seatOf(bob)], [0, 1]);
  assert.equal(await bob.evaluate(() => window.gridstep.session.info.game), "match3");

  await resign(ann);
  await press(ann, "Play again");
  await says(bob, "Player 1 wants to play again.");
  await look(bob, "rematch");
  await press(ann, "Cancel");
  await says(bob, "Player 1 has gone.");
  await ann.locator(".own-games li", { hasText: "lost" }).waitFor();
  assert.equal(await ann.getByText("Running games").count(), 0);
  const outcomes = await ann.evaluate(async () => {
    const { ownOutcomeOf } = await import("./web/outcome.js");
    return [[0, 1], [0], []].map((winners) => ownOutcomeOf({ reason: "out_of_moves", winners }, {}, 2, 0));
  });
  assert.deepEqual(outcomes, ["a tie", "won", "a draw"]);

  await ann.check("input[value=match3]");
  await ann.getByRole("button", { name: "Against a bot" }).evaluate((button) => (button.click(), button.click()));
  await boardShown(ann);
  assert.equal((await new Backend(server).sessions()).length, 2);
}, ["--admin-key-file", backendFlags[3]]);
