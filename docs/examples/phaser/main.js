import { connect } from "gridstep-client";
import { AUTO, Game, Scale } from "phaser";
import { BoardScene, SIZE } from "./board_scene.js";

const form = document.forms[0];
const status = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
/** @param {string} text */
const say = (text) => status.value !== text && (status.value = text);

// The engine is fetched only when a level is played on the device. Add `auth` to have such levels uploaded.
const engine = async () => (await import("gridstep-engine")).loadEngine();
const client = await connect(location.origin, { engine });
const jewels = await client.game("jewels");
const scene = new BoardScene(await client.assets(jewels.assets), say, () => form.querySelector("button")?.removeAttribute("disabled"));
const scale = { mode: Scale.FIT, autoCenter: Scale.CENTER_HORIZONTALLY, parent: document.querySelector("main"), width: SIZE, height: SIZE };
new Game({ type: AUTO, scale, scene, banner: false });

form.level.append(...(jewels.level_ids ?? []).map((id) => new Option(`Level ${id}`, id)));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  client.create({ game: "jewels", level: form.level.value, device: form.device.checked }).then(
    (session) => scene.show(session),
    (error) => say(error.message),
  );
});

// For a look from the browser's console.
Object.assign(window, { scene });
