import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import net from "node:net";
import { after, before, describe, test } from "node:test";

import { connect } from "gridstep-client";

import { listen, newFile, run, startServer } from "../server/support/program.js";
import { LAYOUT, MATCH, MISS } from "./support/boards.js";
import { dropFile, launchBrowser, meter, openPage, PHONE } from "./support/browser.js";

describe("the replay viewer", { timeout: 300_000 }, () => {
  let server, browser, id, full, lean;

  // A miss in tick 101 is swapped back in 119 and over in 137. A match in 201 scores in 219.
  before(async () => {
    [server, browser] = await Promise.all([startServer(), launchBrowser()]);
    const client = await connect(server.url);
    const config = { layout: LAYOUT };
    const session = await client.create({ game: "match3", seed: "1", clock: "lockstep", config });
    await Promise.all([
      session.step(100),
      session.input(MISS),
      session.step(200),
      session.input(MATCH),
      session.step(599),
    ]);
    session.resign();
    await session.finished();
    id = session.id;
    [full, lean] = await Promise.all([
      client.recording(id, { frames: true }),
      client.recording(id),
    ]);
  });
  after(() => Promise.all([server.stop(), browser.close()]));

  const atTick = (page, tick) =>
    page.waitForFunction(
      (wanted) => document.querySelector("[name=tick]")?.value === wanted,
      `${tick}`,
    );
  const fact = (page, name, value) =>
    page.locator(".fact", { hasText: new RegExp(`^${name}${value}$`) }).waitFor();
  const post = (body) => fetch(`${server.url}/replay`, { method: "POST", body });

  test("steps by input and by frame, scrubs, plays and links to a tick", async (t) => {
    const page = await openPage(t, browser, `${server.url}/#replay=${id}&tick=0`);
    for (const [name, tick] of [
      ["Next input", 101],
      ["Next frame", 119],
      ["Next input", 201],
      ["Previous frame", 137],
      ["Previous input", 101],
    ]) {
      await page.getByRole("button", { name }).click();
      await atTick(page, tick);
    }
    await fact(page, "Move counter", 2);
    await page.locator(".events li", { hasText: "ids:[21,22] from:[0,4] to:[1,4]" }).waitFor();
    await page.keyboard.press("Shift+ArrowRight");
    await page.keyboard.press("ArrowRight");
    await meter(page, "score", "30").waitFor();
    await fact(page, "Move counter", 4);

    await page.waitForURL(/tick=219$/);
    await page.click("text=Link");
    assert.equal(await page.getByLabel("Tick 219").inputValue(), page.url());
    await page.reload();
    await atTick(page, 219);

    const { x, y, width } = await page.getByLabel("Position").boundingBox();
    await page.mouse.move(x + width * 0.9, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + width / 4, y + 10, { steps: 4 });
    await page.mouse.up();
    await fact(page, "At tick", 137);
    await meter(page, "score", /^0$/).waitFor();

    await page.getByLabel("Speed").selectOption("16");
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await atTick(page, 600);
    await page.locator(".events li", { hasText: "resigned" }).waitFor();
  });

  test("opens a dropped file at its first difference, with both sides", async (t) => {
    const page = await openPage(t, browser, server.url, PHONE);
    await dropFile(page, full.replace('"score":30', '"score":"<i>31</i>"'));
    await page.getByText("First difference at tick 219").waitFor();
    await atTick(page, 219);
    assert.match(await page.textContent(".recorded .differs"), /score:"<i>31<\/i>"/);
    assert.match(await page.textContent(".actual .differs"), /score:30/);
    for (const name of ["Recorded board", "Actual board"]) await page.getByLabel(name).waitFor();

    await page.waitForURL(/file=bug.jsonl&tick=219/);
    await page.keyboard.press("Period");
    await page.waitForURL(/tick=220/);
    await page.reload();
    await dropFile(page, lean.replace('"destroy":18', '"destroy":19'));
    await page.getByText("the hashes differ").waitFor();
    // It is another file now, so the tick in the address gives way to its first check that differs.
    const checks = lean.trim().split("\n").map(JSON.parse).filter(({ hash }) => hash);
    await atTick(page, checks.find(({ tick }) => tick >= 219).tick);

    await dropFile(page, full.replace(/"events":\[.*?\}\]/, '"events":[{"kind":"swap"},null]'));
    await page.getByText("First difference at tick 101").waitFor();
    await dropFile(page, `${full.split("\n")[0]}\n{oops`);
    await page.getByRole("alert").getByText("line 2").waitFor();
  });

  test("is opened on a file by gridstep view", async (t) => {
    const file = newFile(lean.replace(/.*"type":"end".*\n/, ""), "cut.jsonl");
    const viewer = await listen(["view", file]);
    t.after(() => viewer.stop("SIGTERM"));
    const page = await openPage(t, browser, viewer.url);
    await page.getByText("no end line").waitFor();
    await page.keyboard.press("End");
    await meter(page, "moves_left", "29").waitFor();

    await writeFile(file, `${lean.split("\n")[0]}\n{"type":"dance"}`);
    const { status, stderr } = run(["view", file]);
    assert.equal(status, 2);
    assert.match(stderr, /cut\.jsonl: line 2/);
    assert.equal((await fetch(`${server.url}/recording`)).status, 404);
  });

  test("is given the frames that were sent, from either form", async () => {
    const sent = full
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter(({ type }) => type === "frame");
    for (const recording of [lean, `\uFEFF${full}`, lean + "\n".repeat(1 << 20)]) {
      const answer = await (await post(recording)).json();
      assert.deepEqual(answer.frames, sent);
      assert.deepEqual(
        answer.commands.map(({ tick }) => tick),
        [101, 201, 600],
      );
      assert.equal(answer.difference, undefined);
    }
  });

  test("takes only so many uploads, of only so many bytes", async (t) => {
    const begin = async (bytes) => {
      const socket = net.connect(new URL(server.url).port, "127.0.0.1");
      t.after(() => socket.destroy());
      await once(socket, "connect");
      socket.write(`POST /replay HTTP/1.1\r\nHost: test\r\nContent-Length: ${bytes}\r\n\r\n`);
      return socket;
    };
    const statusOf = async (socket) => String((await once(socket, "data"))[0]).split(" ")[1];
    assert.equal(await statusOf(await begin(64 * 2 ** 20 + 1)), "413");

    const stalled = await Promise.all(Array.from({ length: 5 }, () => begin(10)));
    assert.equal(await Promise.race(stalled.map(statusOf)), "503");
    for (const socket of stalled) socket.destroy();
    let response;
    do response = await post(lean);
    while (response.status === 503);
    assert.equal(response.status, 200);
  });
});
