import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { connect } from "gridstep-client";

import { startServer } from "../server/support/program.js";
import { LAYOUT, MATCH, MISS, piecesOf } from "./support/boards.js";
import {
  boardShown,
  BY_TOUCH,
  clickCell,
  DESKTOP,
  downloaded,
  drawn,
  goBack,
  launchBrowser,
  meter,
  openPage,
  PHONE,
  pieceAt,
  pointOf,
  settled,
  startGame,
  swipe,
  watchStatus,
} from "./support/browser.js";
import { startNetwork } from "./support/network.js";

const HOSTILE = '<img src=x onerror="document.title=1">';

describe("the web page", { timeout: 540_000 }, () => {
  let server, browser, client;
  before(async () => {
    [server, browser] = await Promise.all([startServer(), launchBrowser()]);
    client = await connect(server.url);
  });
  after(() => Promise.all([server.stop(), browser.close()]));

  async function play(t, game, options, device = DESKTOP, url = server.url) {
    const page = await openPage(t, browser, url, device);
    await startGame(page, game, options);
    return page;
  }

  async function openWithLook(t, look) {
    const page = await openPage(t, browser, "about:blank");
    const games = (await client.games()).map((game) => ({ ...game, look }));
    await page.route("**/games", (route) => route.fulfill({ json: { games } }));
    await page.goto(server.url);
    return page;
  }

  const idOf = (page) => page.evaluate(() => window.gridstep.session.id);
  async function linesOf(page) {
    return (await client.recording(await idOf(page)))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  }
  async function actionsOf(page) {
    await settled(page);
    return (await linesOf(page)).flatMap(({ action }) => action ?? []);
  }
  async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }
  const fitsWindow = (page) =>
    page.evaluate(() =>
      [...document.querySelectorAll(".meter, .pad button, .stage")].every((element) => {
        const { left, right, bottom } = element.getBoundingClientRect();
        return left >= 0 && right <= innerWidth && bottom <= innerHeight;
      }),
    );

  test("plays match3 by keys and mouse to the end screen, where a seed stays text", async (t) => {
    const page = await play(t, "match3", { layout: LAYOUT, moves: 1, seed: HOSTILE });
    await clickCell(page, MISS.from);
    await clickCell(page, MISS.to);
    await settled(page);
    await press(page, "ArrowUp", "Space", "ArrowLeft");
    await settled(page);
    await page.mouse.move(...(await pointOf(page, MATCH.from)));
    await page.mouse.down();
    await page.mouse.move(...(await pointOf(page, MATCH.to)), { steps: 3 });
    await page.mouse.up();

    await page.getByText("Out of moves").waitFor();
    const swaps = (await actionsOf(page)).map(({ from, to }) => [from, to]);
    assert.deepEqual(swaps, [
      [MISS.from, MISS.to],
      [
        [1, 3],
        [0, 3],
      ],
      [MATCH.from, MATCH.to],
    ]);
    assert.equal(await page.textContent(".end code"), HOSTILE);
    const [header] = (await downloaded(page, () => page.click("text=Download recording"))).split("\n");
    assert.equal(JSON.parse(header).seed, HOSTILE);

    await page.click("text=Watch replay");
    assert.equal(await page.locator(".about code").last().textContent(), HOSTILE);
    assert.equal(await page.locator("img[src=x]").count(), 0);
  });

  test("plays match3 by touch, sharp on a dense screen, and shows held input", BY_TOUCH, async (t) => {
    const page = await play(t, "match3", { layout: LAYOUT, "ticks.destroy": 600 }, PHONE);
    const shown = await watchStatus(page);
    const [from, to, third, fourth] = await Promise.all(
      [MATCH.from, MATCH.to, MISS.from, MISS.to].map((cell) => pointOf(page, cell)),
    );
    await (
      await swipe(page, from, to)
    )();
    await page.touchscreen.tap(...third);
    await page.touchscreen.tap(...fourth);
    await shown("Waiting: Swap");
    await meter(page, "score", "30").waitFor();

    const { density, pixel } = await page.evaluate(() => {
      const {
        canvas,
        views: [{ x, y, cell }],
      } = window.gridstep.stage;
      const { data } = canvas.getContext("2d").getImageData(x + cell / 2, y + cell * 1.5, 1, 1);
      return { density: canvas.width / canvas.clientWidth, pixel: [...data] };
    });
    assert.equal(density, 2);
    assert.ok(pixel[1] > 180 && pixel[0] < 120, `the green piece is drawn as ${pixel}`);
  });

  test("stops, and says why, when the server comes back with another board", async (t) => {
    const page = await openPage(t, browser, "about:blank");
    let socket;
    await page.routeWebSocket(/\/ws/, (route) => {
      const restarted = socket !== undefined;
      socket = route;
      route.connectToServer().onMessage((text) => {
        route.send(restarted ? text.replace(/"hash":"\w+"/, '"hash":"0123456789abcdef"') : text);
      });
    });
    await page.goto(server.url);
    await startGame(page, "match3", { layout: LAYOUT });
    await socket.close({ code: 1012 });
    await page.getByRole("alert").getByText("The rules on the server have changed").waitFor();
    assert.equal(await page.getByText("Try again").count(), 0);
    await page.click(".card >> text=All games");
    await page.locator("[name=seed]").waitFor();
  });

  test("recovers from a connection lost in mid-cascade, and keeps its seat on reload", async (t) => {
    const network = await startNetwork(server.url);
    t.after(() => network.close());
    const page = await play(t, "match3", { layout: LAYOUT }, DESKTOP, network.url);
    const cut = network.cutAt('"destroy"');
    await clickCell(page, MATCH.from);
    await clickCell(page, MATCH.to);
    await cut;
    await page.getByText("Reconnecting").waitFor();
    await clickCell(page, MISS.from);
    await clickCell(page, MISS.to);
    await page.getByText("Waiting: Swap").waitFor();
    network.mend();
    await meter(page, "score", /[1-9]/).waitFor();
    assert.equal((await actionsOf(page)).length, 2);

    const spectator = await client.watch(await idOf(page));
    spectator.leave();
    const truth = JSON.stringify(piecesOf(spectator.state).map(({ id, at }) => [id, ...at, 1]));
    await page.waitForFunction((wanted) => {
      const poses = window.gridstep.session.scene().pieces.sort((a, b) => a.id - b.id);
      return JSON.stringify(poses.map(({ id, x, y, scale }) => [id, x, y, scale])) === wanted;
    }, truth);

    await page.reload();
    await boardShown(page);
    await clickCell(page, [0, 0]);
    await clickCell(page, [0, 1]);
    assert.equal((await actionsOf(page)).length, 3);
  });

  test("plays the dungeon by keys: a rejection says why, and breath shows in water", async (t) => {
    const page = await play(t, "dungeon", { map: ["#######", "#@ks~.#", "#####.#", "#>$...#"] });
    const shown = await watchStatus(page);
    await press(page, "ArrowUp");
    await shown("Up: the way is blocked");
    assert.equal(await meter(page, "breath").isVisible(), false);
    await press(page, "ArrowRight", "KeyD", "ArrowRight");
    await meter(page, "breath").waitFor();
    await meter(page, "keys", "1").waitFor();
    await meter(page, "weapon").getByRole("img", { name: "sword" }).waitFor();
    await meter(page, "health", "20/20").waitFor();
    for (const [key, cell] of [
      ["ArrowRight", [5, 1]],
      ["ArrowDown", [5, 3]],
      ["ArrowLeft", [1, 3]],
    ]) {
      await page.keyboard.down(key);
      await pieceAt(page, "player", cell, 1);
      await page.keyboard.up(key);
    }
    await page.getByText("You win").waitFor();
  });

  test("repeats a swipe in the dungeon until the finger lifts", BY_TOUCH, async (t) => {
    const page = await play(t, "dungeon", { map: [`@${".".repeat(250)}`] }, PHONE);
    const lift = await swipe(page, [100, 400], [160, 405]);
    await page.waitForFunction(
      () => [...window.gridstep.session.state.pieces.values()][0].at[0] >= 12,
    );
    await lift();
    await settled(page);
    const lines = await linesOf(page);
    assert.equal(lines.filter(({ repeat }) => repeat).length, 1);
    assert.equal(lines.filter(({ type }) => type === "cancel").length, 1);
    const cell = await page.evaluate(
      () => [...window.gridstep.session.state.pieces.values()][0].at,
    );
    const [x] = await pointOf(page, cell);
    assert.ok(x > 100 && x < 290, "the view follows the player");
    await page.getByRole("button", { name: "Wait" }).tap();
    await page.waitForFunction(() => window.gridstep.session.pending.length === 0);
    assert.deepEqual((await actionsOf(page)).at(-1), { kind: "wait" });
    assert.ok(await fitsWindow(page));
  });

  test("plays the stack by cursor and mouse, and shows the stop clock", async (t) => {
    const config = { layout: ["rrgrby"], speed: 0, stop_ticks_per_block: 3600 };
    const page = await play(t, "stack", config);
    await press(page, ...Array(6).fill("ArrowDown"), "Space");
    await meter(page, "stop_until", /1\d\d\.\d s/).waitFor();
    await settled(page);
    await press(page, "KeyZ");
    await pieceAt(page, "yellow", [5, 10]);
    await drawn(page);
    await clickCell(page, [5, 10]);
    await pieceAt(page, "yellow", [4, 10]);
  });

  test("raises the stack smoothly, and drags a block along its row", BY_TOUCH, async (t) => {
    const page = await play(t, "stack", { layout: ["rgbypg"], speed: 1 }, PHONE);
    const heights = new Set();
    while (heights.size < 4) heights.add((await pointOf(page, [0, 11]))[1]);
    const row = await page.evaluate(() => window.gridstep.session.state.pieces.get(1).at[1]);
    const points = await Promise.all([0, 1, 2].map((x) => pointOf(page, [x, row])));
    await (
      await swipe(page, ...points)
    )();
    assert.deepEqual(
      (await actionsOf(page)).map(({ at }) => at[0]),
      [0, 1],
    );
    assert.ok(await fitsWindow(page));
  });

  test("plays blocks by keys, which repeat, and shows next and hold", async (t) => {
    const page = await play(t, "blocks", { queue: "TOI" });
    await press(page, "KeyC");
    await meter(page, "hold").getByRole("img", { name: "T" }).waitFor();
    assert.equal(await meter(page, "next").getByRole("img").first().getAttribute("title"), "I");
    await page.keyboard.down("ArrowLeft");
    await pieceAt(page, "ghost", [0, 39], 1);
    await page.keyboard.up("ArrowLeft");
    await press(page, "Space");
    await pieceAt(page, "O", [0, 39]);
    assert.ok((await pointOf(page, [0, 19]))[1] < 80, "the hidden rows take no room");
  });

  test("plays blocks by tap, swipe and button", BY_TOUCH, async (t) => {
    const page = await play(t, "blocks", { queue: "I" }, PHONE);
    await page.touchscreen.tap(200, 400);
    await (
      await swipe(page, [200, 400], [230, 400])
    )();
    await page.getByRole("button", { name: "Hard drop" }).tap();
    await pieceAt(page, "I", [6, 36]);
    assert.ok(await fitsWindow(page));
  });

  test("invites a player and a spectator", async (t) => {
    const host = await play(t, "match3", { layout: LAYOUT, seats: 2 });
    const links = ["player", "spectator"].map((who) =>
      host.getByLabel(`Invite a ${who}`).inputValue(),
    );
    const [guestLink, spectatorLink] = await Promise.all(links);
    const guest = await openPage(t, browser, guestLink);
    await guest.getByText("Player 1's turn").waitFor();
    await host.getByText("Waiting for players").waitFor({ state: "detached" });
    await clickCell(host, MATCH.from);
    await clickCell(host, MATCH.to);
    await guest.getByText("Your turn").waitFor();
    await host.close();

    const third = await openPage(t, browser, guestLink);
    await third.getByText("Watch instead").waitFor();
    await third.evaluate((link) => location.assign(link), spectatorLink);
    await meter(third, "score.0", /[1-9]/).waitFor();
    await guest.click("text=Resign");
    await guest.click("text=Give up");
    await third.getByRole("heading", { name: "Player 1 wins" }).waitFor();
  });

  test("shows the server's word on a bad config as text", async (t) => {
    const page = await openPage(t, browser, server.url);
    await page.click("text=Settings");
    await page.fill("[name=layout]", "<b>\nrgb\ngbr");
    await page.click("form .primary");
    await page.getByRole("alert").getByText("layout, row 1, column 1").waitFor();
  });

  test("draws and plays games that have no look", async (t) => {
    const page = await openWithLook(t, {});
    await startGame(page, "match3", { layout: LAYOUT });
    await clickCell(page, MATCH.from);
    await clickCell(page, MATCH.to);
    await meter(page, "moves_left", "29").waitFor();

    await goBack(page);
    await startGame(page, "dungeon", { map: ["@$#"] });
    await press(page, "ArrowRight");
    await meter(page, "coins", "1").waitFor();

    await goBack(page);
    await startGame(page, "blocks", { queue: "O" });
    await press(page, "ArrowRight");
    await page.keyboard.press(
      await page
        .locator(".guide li", { hasText: "Hard drop" })
        .locator("kbd")
        .textContent()
        .then((key) => `Key${key}`),
    );
    await pieceAt(page, "O", [6, 39]);
  });

  test("asks for the field that a control leaves open", async (t) => {
    const page = await openWithLook(t, { controls: [{ action: { kind: "move" } }] });
    await startGame(page, "dungeon", { map: ["@", "$"] });
    await page.selectOption("[name=dir]", "down");
    await page.getByRole("button", { name: "Move" }).click();
    await meter(page, "coins", "1").waitFor();

    await goBack(page);
    await page.click("form .primary");
    await page.getByRole("alert").getByText('binds "move", which is no action').waitFor();
  });
});
