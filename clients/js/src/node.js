/**
 * One of Node's own modules. Its name is no literal, so that bundlers don't look for it.
 * @param {string} name
 * @returns {Promise<any>}
 */
export const fromNode = (name) => import(/* webpackIgnore: true */ /* @vite-ignore */ `node:${name}`);
