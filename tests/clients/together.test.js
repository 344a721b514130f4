import assert from "node:assert/strict";
import { Backend, adminKey, as, assertVerifies, backendFlags } from "../server/support/backend.js";
import { Peer, hit, miss, small } from "../server/support/peer.js";
import { boardShown, downloaded, goBack, meter, pointOf, settled, startGame } from "./support/browser.js";
import { onEachDevice } from "./support/devices.js";

const idOf = (page) => page.evaluate(() => window.gridstep.session.id);
const says = (page, text) => page.getByText(text).first().waitFor();
const MARKUP = "<img src=x> & Zoë";

onEachDevice("everybody is told who comes, leaves and resigns, and an invite gives a seat back", async ({ open, press, touch, look }) => {
  const host = await open();
  await startGame(host, "match3", { seats: 3, ...small });
  const id = await idOf(host);
  await host.keyboard.press("Space");
  await host.keyboard.press("ArrowRight");
  const guest = await open(`/#join=${id}`);
  await host.locator(".seats li", { hasText: "Player 2" }).waitFor();
  await look(host, "lobby");
  const [third, watcher] = [await open(`/#join=${id}`), await open(`/#watch=${id}`)];
  await says(watcher, "Watching · Player 1's turn");
  assert.equal(await host.evaluate(() => window.gridstep.session.timeline.frames(0, 1e9).length), 0);

  await host.getByText("Waiting for players").waitFor({ state: "detached" });
  await host.keyboard.press("Escape");
  await touch(host, miss.from, miss.to);
  await says(host, "the turn has passed");

  await press(guest, "All games");
  for (const page of [host, watcher]) await says(page, "Player 2 has left");
  await says(guest, "Running games");
  await look(guest, "start");
  await guest.evaluate((hash) => (location.hash = hash), `join=${id}`);
  await says(guest, "You have a seat in this game");
  await press(guest, "Back to my seat");
  await says(guest, "Your turn");

  await press(third, "Resign");
  await press(third, "Give up");
  for (const page of [host, watcher]) await says(page, "Player 3 has resigned");
  await look(host, "three-seats");
  await says(await open(`/#join=${id}`), "All seats of this game are taken, or it is over.");
  await says(await open("/#join=missing"), "There is no such game.");
});

onEachDevice("the board is uncovered as the last seat is taken", async ({ open }) => {
  const host = await open();
  await startGame(host, "match3", { seats: 2, ...small });
  await says(host, "Waiting for players");
  await host.evaluate(() => {
    window.textOnceFull = new Promise((resolve) =>
      window.gridstep.session.on("presence", () => requestAnimationFrame(() => resolve(document.body.innerText))),
    );
  });
  await open(`/#join=${await idOf(host)}`);
  assert.doesNotMatch(await host.evaluate(() => window.textOnceFull), /Waiting for players/);
});

onEachDevice("the first frame has the board where it stays", async ({ open }) => {
  const page = await open();
  await page.evaluate(() => {
    const request = requestAnimationFrame;
    window.places = [];
    window.requestAnimationFrame = (draw) =>
      request((time) => {
        draw(time);
        const { views = [], canvas } = window.gridstep?.stage ?? {};
        if (views.length > 0) window.places.push({ views, box: canvas.getBoundingClientRect().toJSON() });
      });
  });
  await startGame(page, "match3", small);
  await page.waitForFunction(() => window.places.length > 5);
  const places = await page.evaluate(() => window.places);
  assert.deepEqual(places[0], places.at(-1));
});

onEachDevice("players meet by a room code, under their names, and get a rematch", async ({ open, press, touch, look }) => {
  const pages = [await open(`/#auth=${as("ann").auth}`), await open(`/#auth=${as(MARKUP).auth}`)];
  for (const [n, page] of pages.entries()) {
    await page.check("input[value=match3]");
    await page.fill("[name=room]", ["pond ", "POND"][n]);
    await page.click("text=Settings");
    await page.fill("[name=layout]", "gbyp\nypgb\nbgry\nrrbg");
    await press(page, "Quick match");
    if (n === 0) await says(page, "Waiting for the others.");
    if (n === 0) await look(page, "room");
  }
  const [ann, zoe] = pages;
  await says(zoe, /ann's turn · \d+ s/);
  await ann.locator(".panel .name", { hasText: MARKUP }).waitFor();
  await look(ann, "duel");
  await press(ann, "Invite");
  assert.doesNotMatch(ann.url() + (await ann.locator("dialog input").inputValue()), /auth|eyJ/);
  await press(ann, "Close");
  await ann.locator("dialog").waitFor({ state: "detached" });

  await touch(ann, hit.from, hit.to);
  await meter(ann, "moves_left", "29").waitFor();
  await says(zoe, "Your turn");
  const first = await idOf(ann);
  await press(zoe, "Resign");
  await press(zoe, "Give up");
  await ann.getByRole("heading", { name: "You win" }).waitFor();
  await look(ann, "end");
  assertVerifies(await downloaded(ann, () => press(ann, "Download recording")));

  for (const page of pages) await press(page, "Play again");
  for (const page of pages) await page.waitForFunction((old) => window.gridstep.session.id !== old, first);
  assert.equal(await idOf(ann), await idOf(zoe));

  const elsewhere = await open(`/#auth=${as("ann").auth}`);
  await says(elsewhere, "Past games");
  await look(elsewhere, "signed-in");
  await press(elsewhere, "Continue");
  await boardShown(elsewhere);
  assert.equal(await idOf(elsewhere), await idOf(zoe));

  const stranger = await open();
  await stranger.click("form .primary");
  await says(stranger, "You are not signed in");
}, backendFlags);

onEachDevice("a bot answers; the form keeps its choices, and drops an old error", async ({ open, press, touch, isPhone }) => {
  const page = await open();
  await page.fill("[name=seed]", "kept");
  await page.selectOption("[name=seats]", "2");
  for (const game of ["dungeon", "match3"]) await page.check(`input[value=${game}]`);
  assert.deepEqual([await page.inputValue("[name=seed]"), await page.inputValue("[name=seats]")], ["kept", "2"]);
  await press(page, "Settings");
  await says(page, "Letters: r red, g green");
  await page.fill("[name=layout]", "xxx");
  await press(page, "Against a bot");
  await says(page, "row 1, column 1");
  await page.fill("[name=layout]", small.layout.join("\n"));
  assert.equal(await page.locator("form .problem").textContent(), "");

  await press(page, "Against a bot");
  await boardShown(page);
  assert.equal(await page.getByText("Drag: swap").isVisible(), isPhone);
  await touch(page, hit.from, hit.to);
  await says(page, "Bot's turn");
  await meter(page, "score.1", /[1-9]/).waitFor();
});

onEachDevice("a contest is played, and its rows open their replays once it has closed", async ({ server, open, press, touch, look }) => {
  const backend = new Backend(server);
  const page = await open(`/#auth=${as(MARKUP).auth}`);
  await page.fill("[name=contest]", "daily");
  const closes = Date.now() + 15_000;
  await backend.ask("PUT /admin/contests/daily", { game: "match3", config: { ...small, moves: 1 }, closes_at: new Date(closes).toISOString() });
  await (await Peer.enter(server, { type: "create", contest: "daily", ...as("bob") })).resign();
  await press(page, "Open");
  await press(page, "Play");
  await boardShown(page);
  await touch(page, hit.from, hit.to);
  await press(page, "Leaderboard");
  await page.locator("tr.own", { hasText: `1${MARKUP}` }).waitFor();

  await page.waitForTimeout(Math.max(0, closes + 100 - Date.now()));
  await page.reload();
  await says(page, "It closed");
  await look(page, "contest");
  await press(page, MARKUP);
  await says(page, "Game over: Out of moves");
}, backendFlags);

onEachDevice("support finds a session, views it and ends it", async ({ server, open, press, look }) => {
  const secret = await Peer.create(server, { seed: undefined, config: small, ...as(MARKUP) });
  await (await Peer.create(server, { game: "blocks", ...as("bob") })).resign();
  const page = await open("/admin");
  const signIn = async (key) => (await page.fill("[name=key]", key), press(page, "Sign in"));
  await signIn("wrong");
  await press(page, "Give another key");
  await signIn(adminKey);
  await page.locator("li", { hasText: "blocks ended, resigned" }).waitFor();
  await look(page, "support");

  await page.fill("[name=player]", MARKUP);
  await page.selectOption("[name=state]", "running");
  await press(page, "Find");
  await page.locator("li", { hasText: "blocks" }).waitFor({ state: "detached" });
  await press(page, "View");
  await says(page, secret.joined.session);
  await goBack(page);
  assert.equal(await page.locator("bdi").textContent(), MARKUP);
  await press(page, "End");
  await press(page, "End it");
  await says(page, "ended, stopped");
  assert.equal((await secret.expect("ended")).result.reason, "stopped");
  assert.ok(!page.url().includes(adminKey));
}, backendFlags);

onEachDevice("keys go to the game after a dialog, and are named by what is on them", async ({ open, press, look, isPhone }) => {
  const page = await open();
  await startGame(page, "blocks");
  await press(page, "Resign");
  await press(page, "Close");
  await page.locator("dialog").waitFor({ state: "detached" });
  for (const key of ["Space", "Space"]) await page.keyboard.press(key);
  await meter(page, "score", /[1-9]/).waitFor();
  assert.deepEqual([await page.locator("dialog").count(), await page.evaluate(() => window.gridstep.session.status)], [0, "connected"]);

  await page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { code: "KeyZ", key: "w" })));
  await page.locator("kbd", { hasText: /^W$/ }).waitFor({ state: "attached" });
  if (!isPhone) return;
  await look(page, "blocks");
  await press(page, "All games");
  await startGame(page, "dungeon", { map: ["@D>"] });
  await page.setViewportSize({ width: 568, height: 320 });
  await page.waitForFunction(() => getComputedStyle(document.querySelector(".arrows")).display === "grid");
  await look(page, "sideways");
  const [up, left, down, right] = await Promise.all(["up", "left", "down", "right"].map((name) => page.locator(`.arrows .${name}`).boundingBox()));
  assert.ok(up.x === down.x && up.y < down.y && left.y === down.y && left.x < down.x && down.x < right.x);
  await page.locator(".arrows .right").tap();
  await says(page, "the way is blocked");
});

onEachDevice("a drag swaps the block that was touched, though a row has come up; the end tells the best chain", async ({ open, press }) => {
  const page = await open();
  await startGame(page, "stack", { layout: ["rgbyrg"], speed: "0" });
  const { id, at } = await page.evaluate(() => [...window.gridstep.session.state.pieces.values()].find((piece) => piece.at[0] === 1));
  const [x, y] = await pointOf(page, at);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.keyboard.press("KeyZ");
  await page.waitForFunction(([id, row]) => window.gridstep.session.scene().pieces.find((piece) => piece.id === id).at[1] < row, [id, at[1]]);
  await page.mouse.move((await pointOf(page, [2, 0]))[0], y);
  await page.mouse.up();
  await page.waitForFunction((id) => window.gridstep.session.state.pieces.get(id).at[0] === 2, id);
  await settled(page);
  await press(page, "Resign");
  await press(page, "Give up");
  await says(page, "Best chain");
});

onEachDevice("several winners are a tie, unless they play together", async ({ open }) => {
  const page = await open();
  // Closed while it still imports, the page would report that as an error.
  await says(page, "Pick a game");
  const headlines = await page.evaluate(async () => {
    const { outcomeOf } = await import("/web/outcome.js");
    const of = (winners, seats, data = {}) => outcomeOf({ reason: "done", winners }, { data }, seats, { seat: 0, players: [], info: {} }).headline;
    return [of([0, 1], 2), of([0, 2], 3), of([], 2), of([], 1), of([0, 1], 2, { cooperative: true }), of([1], 2)];
  });
  assert.deepEqual(headlines, ["A tie", "You and Player 3 tie", "A draw", "Done", "You win", "Player 2 wins"]);
});
