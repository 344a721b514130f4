// docs/examples/fleet, built against the package and played in browsers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { DESKTOP, PHONE, boardShown, launchBrowser, meter, openPage, pointOf, settled, startGame, swipe, watchStatus } from "../clients/support/browser.js";
import { Peer } from "../server/support/peer.js";
import { newFolder, root, run, startServer } from "../server/support/program.js";
import { buildAndTest, filesIn, unpackDeb } from "./support/projects.js";

const source = join(root, "docs/examples/fleet");
const build = newFolder();
const program = join(build, "fleet");

before(() => buildAndTest(source, build, [`-DCMAKE_PREFIX_PATH=${unpackDeb().prefix}`, "-DCMAKE_CXX_FLAGS=-Wall -Werror"]));

async function serve(t) {
  const server = await startServer({ program });
  t.after(() => server.stop());
  return server;
}

const tap = async (page, cell) => page.touchscreen.tap(...(await pointOf(page, cell)));
const shipsOf = (page) =>
  page.evaluate(() => [...globalThis.gridstep.session.state.pieces.values()].filter(({ piece }) => piece === "ship").map(({ at }) => at).sort((a, b) => a[1] - b[1] || a[0] - b[0]));

/** Every piece that a stream of messages has named. */
function piecesIn(messages) {
  return messages.flatMap(({ snapshot, events }) => [...(snapshot?.pieces ?? []), ...(snapshot?.running ?? []), ...(events ?? [])]).filter(({ kind }) => kind !== "cue");
}

test("two phones play to the end, and nobody is sent an unhit ship of another", { timeout: 180_000 }, async (t) => {
  const server = await serve(t);
  const browser = await launchBrowser();
  const received = [[], [], []];
  const pages = [];
  for (const device of [PHONE, PHONE, DESKTOP]) {
    const messages = received[pages.length];
    const page = await openPage(t, browser, "about:blank", device);
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => messages.push(JSON.parse(payload))));
    pages.push(page);
  }
  t.after(() => browser.close());
  const [host, guest, spectator] = pages;
  await host.goto(server.url);
  await startGame(host, "fleet", { seats: 2, size: "6", ships: "3, 2" });
  const id = await host.evaluate(() => globalThis.gridstep.session.id);
  await spectator.goto(`${server.url}/#watch=${id}`);
  await guest.goto(`${server.url}/#join=${id}`);
  await Promise.all(pages.map(boardShown));
  assert.equal((await server.get(`/sessions/${id}/replay`)).status, 403);

  // Both place at once. The guest drags a ship and turns it, and is told when that can't be.
  await host.getByRole("button", { name: "Shuffle" }).tap();
  await guest.evaluate(() => globalThis.gridstep.session.input({ kind: "arrange", berths: [{ at: [0, 0], down: false }, { at: [0, 5], down: false }] }));
  await settled(guest);
  const guestIsTold = await watchStatus(guest);
  const drag = async (from, to) => (await swipe(guest, await pointOf(guest, from), await pointOf(guest, to)))();
  await drag([0, 0], [5, 0]);
  await guestIsTold("Move: the ship must stay on the board");
  await drag([0, 0], [2, 1]);
  await settled(guest);
  await guest.getByRole("button", { name: "Turn" }).tap();
  await tap(guest, [2, 1]);
  await settled(guest);
  assert.deepEqual(await shipsOf(guest), [[2, 1], [2, 2], [2, 3], [0, 5], [1, 5]]);
  for (const page of [host, guest]) await page.getByRole("button", { name: "Ready" }).tap();
  for (const [seat, page] of [host, guest].entries()) await meter(page, `phase.${seat}`, "firing").waitFor();
  assert.equal(await host.getByRole("button", { name: "Shuffle" }).count(), 0);

  await tap(guest, [0, 0]);
  await guestIsTold("Fire: wait for the other's shot");
  const fleets = [await shipsOf(host), await shipsOf(guest)];
  const water = [0, 1, 2, 3, 4, 5].flatMap((x) => [[x, 0], [x, 1]]).filter((cell) => !fleets[0].some((at) => `${at}` === `${cell}`));
  const shots = [fleets[1], [fleets[0][0], ...water]];
  for (let turn = 0; turn < 9; turn++) {
    const seat = turn % 2;
    await pages[seat].waitForFunction((own) => globalThis.gridstep.session.state.stats.turn === own, seat);
    await tap(pages[seat], shots[seat][turn >> 1]);
    await settled(pages[seat]);
  }
  await host.getByRole("heading", { name: "You win" }).waitFor();
  for (const page of [guest, spectator]) await page.getByRole("heading", { name: "Player 1 wins" }).waitFor();

  for (const [viewer, messages] of received.entries()) {
    const foreign = piecesIn(messages).filter(({ board = 0, layer = 0 }) => board !== viewer && layer === 0);
    const wrecks = viewer === 1 ? [] : fleets[1].map((at) => `create wreck 1 ${at}`);
    assert.deepEqual(foreign.map(({ kind, piece, board, at }) => `${kind} ${piece} ${board} ${at}`), wrecks);
  }

  // Afterwards the viewer shows the whole truth, or any view.
  await spectator.click("text=Watch replay");
  const shipsShown = () => spectator.evaluate(() => globalThis.gridstep.replay.actual.at(0).pieces.map(({ board }) => board).join(""));
  for (const [view, boards] of [["Player 2", "11111"], ["Spectators", ""], ["The whole truth", "0000011111"]]) {
    await spectator.selectOption("[name=view]", view);
    assert.equal(await shipsShown(), boards);
  }
});

test("a player who does nothing is made ready and fires, and a bot plays the other seat", { timeout: 180_000 }, async (t) => {
  const peer = await Peer.create(await serve(t), { game: "fleet", clock: "realtime", bots: 1, turn_timeout: 60 });
  const shotsAt = (board) => peer.frames.flatMap(({ events }) => events).filter((event) => event.layer === 1 && (event.board ?? 0) === board);
  await peer.until(() => shotsAt(0).length > 0);
  assert.equal(shotsAt(1).length, 1);
  assert.equal(peer.frames.find(({ stats }) => stats?.["phase.0"] === "firing").tick, 60);
});

test("the program has the built-in games too, and the fuzzer finds nothing in fleet", async (t) => {
  const { games } = await (await (await serve(t)).get("/games")).json();
  assert.deepEqual(games.map(({ name }) => name), ["fleet", "match3", "dungeon", "stack", "blocks"]);
  const fuzzed = run(["fuzz", "fleet", "--sessions", "20", "--out", newFolder()], program);
  assert.equal(fuzzed.status, 0, fuzzed.stdout + fuzzed.stderr);
});

test("the library's page quotes the example", () => {
  const squeeze = (text) => text.replace(/\s+/g, " ");
  const code = squeeze(filesIn(source).map((file) => readFileSync(join(source, file), "utf8")).join(""));
  const section = /^## Secrets\n.*/ms.exec(readFileSync(join(root, "docs/library.md"), "utf8"))[0];
  const snippets = [...section.matchAll(/```cpp\n(.*?)```/gs)].map(([, snippet]) => squeeze(snippet));
  assert.ok(snippets.length > 0);
  assert.deepEqual(snippets.filter((snippet) => !code.includes(snippet)), []);
});
