export { claimsIn } from "./access.js";
export * from "./client.js";
export * from "./clock.js";
export * from "./errors.js";
export * from "./protocol.js";
export * from "./session.js";
export * from "./sprite.js";
export * from "./state.js";
export * from "./timeline.js";

/** @typedef {import("./device/types.js").DeviceSession} DeviceSession */
/** @typedef {import("./device/types.js").DeviceStorage} DeviceStorage */
/** @typedef {import("./previews.js").Preview} Preview */
