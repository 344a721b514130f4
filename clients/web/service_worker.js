// Keeps the page, the engine and the assets, so that they open with no signal. It is served as service-worker.js.

const worker = /** @type {any} */ (self);
worker.importScripts("site.js");
/** @type {{version: string, files: string[]}} */
const { version, files } = worker.gridstepSite;
/** @type {string} */
const scope = worker.registration.scope;
// Several sites may share a host.
const cacheName = `${scope} ${version}`;
const PATIENCE_MS = 2500;

/** @type {Set<string>} The pages that came from the cache. All their files do, or they could be of two versions. */
const offlinePages = new Set();

/** @param {any} event @param {Response} kept */
async function freshOrKept({ request, clientId, resultingClientId }, kept) {
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  /** @type {Response | undefined} */
  const fresh = offlinePages.has(clientId) && !resultingClientId ? undefined : await Promise.race([fetch(request), timeout]).catch(() => undefined);
  if (fresh && fresh.status < 500) return fresh;
  offlinePages.add(resultingClientId || clientId);
  return kept;
}

/** @param {any} event @param {string} path */
async function answer(event, path) {
  const kept = await caches.match(scope + path, { cacheName, ignoreVary: true });
  if (!kept) return fetch(event.request);
  // An asset is named by its content.
  return path.startsWith("assets/") ? kept : freshOrKept(event, kept);
}

async function keepAll() {
  const cache = await caches.open(cacheName);
  // Some hosts redirect index.html to its folder, and a page can't be shown from a redirect.
  await cache.addAll(files.map((path) => new Request(scope + path.replace(/^index\.html$/, ""), { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOthers() {
  for (const name of await caches.keys()) if (name.startsWith(`${scope} `) && name !== cacheName) await caches.delete(name);
  await worker.clients.claim();
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(dropOthers()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const path = event.request.url.startsWith(scope) && event.request.url.slice(scope.length).replace(/[?#].*/, "").replace(/^index\.html$/, "");
  if (event.request.method === "GET" && (path === "" || files.includes(path))) event.respondWith(answer(event, path));
});
