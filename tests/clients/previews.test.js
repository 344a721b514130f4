// What the page shows of an input before the server has answered.
import assert from "node:assert/strict";
import { LAYOUT } from "./support/boards.js";
import { drag, drawn, meter, says, settled, startGame } from "./support/browser.js";
import { onEachDevice } from "./support/devices.js";
import { startNetwork } from "./support/network.js";

const idAt = (page, cell) => page.evaluate((at) => window.gridstep.session.state.at(at).id, cell);

/** Waits until a piece is drawn in one column, while the state has it in another. */
const isDrawnAhead = (page, id, x) =>
  page.waitForFunction(([id, x]) => {
    const { session } = window.gridstep;
    return session.scene().pieces.find((pose) => pose.id === id).x === x && session.state.pieces.get(id).at[0] !== x;
  }, [id, x]);

onEachDevice("swaps and steps show before the server knows of them, and a stall is told of", async ({ server, open, press, look, isPhone }, t) => {
  const network = await startNetwork(server.url);
  t.after(() => network.close());
  const page = await open(network.url);
  for (const [game, config] of [["match3", { layout: LAYOUT }], ["jewels", { layout: LAYOUT, kinds: 6 }], ["stack"], ["dungeon", { map: ["#####", "#@.>#", "#####"] }]]) {
    await startGame(page, game, config);
    await settled(page);
    await drawn(page);
    const { x, y, id } = await page.evaluate((game) => {
      const { state } = window.gridstep.session;
      const all = [...state.pieces.values()];
      const { at: [x, y], id } = game === "dungeon" ? all.find(({ piece }) => piece === "player") : state.at([2, game === "stack" ? state.boards[0].height - 1 : 0]);
      return { x, y, id };
    }, game);
    network.swallow("up");
    if (game === "dungeon") await (isPhone ? press(page, "Right") : page.keyboard.press("ArrowRight"));
    else await drag(page, [x, y], [x + 1, y], isPhone);
    await isDrawnAhead(page, id, x + 1);
    if (game === "match3") {
      await says(page, "The connection is slow");
      await look(page, "stalled");
    }
    network.cut();
    network.mend();
    if (game === "match3") await meter(page, "score", /^[1-9]/).waitFor();
    await press(page, "All games");
  }
});

onEachDevice("a swap that is rejected glides back", async ({ server, open, touch }, t) => {
  const network = await startNetwork(server.url);
  t.after(() => network.close());
  const page = await open(network.url);
  await startGame(page, "jewels", { layout: ["rrg3", "gbrb", "bgry"] });
  await settled(page);
  const id = await idAt(page, [2, 0]);
  network.slow(500);
  await touch(page, [2, 0], [3, 0]);
  await isDrawnAhead(page, id, 3);
  await says(page, "only jewels can be swapped");
  await page.waitForFunction((id) => window.gridstep.session.scene().pieces.find((pose) => pose.id === id).x === 2, id);
  assert.equal(await idAt(page, [2, 0]), id);
});
