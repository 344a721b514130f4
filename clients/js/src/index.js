export * from "./client.js";
export * from "./clock.js";
export * from "./errors.js";
export * from "./protocol.js";
export * from "./session.js";
export * from "./sprite.js";
export * from "./state.js";
export * from "./timeline.js";
