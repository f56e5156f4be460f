// The service worker, which keeps the page so that it opens with no network.
//
// Each build has a cache, and a browser searches caches from the oldest. So a player stays with
// their build, even if the browser is closed in the middle of a game, until the page deletes its
// cache to take the update. A page of any older build must be able to do that: the caches' names and
// the answer to a message may never change.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const BUILD = "@BUILD@";
/** @type {[name: string, integrity: string][]} */
const FILES = JSON.parse('@FILES@');
const INDEX = worker.registration.scope;
const CACHE = `${INDEX} ${BUILD}`;

/** The index goes in last. @param {string} cacheName */
const isWhole = async (cacheName) => Boolean(await caches.match(INDEX, { cacheName, ignoreVary: true }));

/** The page may just have downloaded it. @param {[string, string]} file */
function fetchChecked([name, integrity]) {
  return fetch(name, { integrity, cache: "force-cache" }).catch(() => fetch(name, { integrity, cache: "reload" }));
}

async function keepBuild() {
  // A relay writes its own name into the index, which therefore has no fixed hash.
  const index = await fetch(INDEX, { cache: "no-cache" });
  if (!(await index.clone().text()).includes(`data-build="${BUILD}"`)) throw new Error("the index is another build's");
  const files = await Promise.all(FILES.map(fetchChecked));
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map(([name], number) => cache.put(name, files[number])));
  await cache.put(INDEX, index);
  await forgetUnusedBuilds();
}

/** All but the one that the player is on, and this one. */
async function forgetUnusedBuilds() {
  let hasPassedUsed = false;
  for (const name of await caches.keys()) {
    if (!name.startsWith(`${INDEX} `)) continue;
    if (!hasPassedUsed && (await isWhole(name))) hasPassedUsed = true;
    else if (name !== CACHE) await caches.delete(name);
  }
}

/** @param {Request} request */
async function answer(request) {
  // Chat apps add a query to a link.
  const [url] = request.url.split(/[?#]/);
  const kept = caches.match(url === `${INDEX}index.html` ? INDEX : url, { ignoreVary: true });
  return (await kept.catch(() => undefined)) ?? fetch(request);
}

/** @param {ExtendableMessageEvent} event */
async function nameNewest({ source }) {
  // The browser may have cleared it, or the page have found it damaged.
  if (!(await isWhole(CACHE))) await keepBuild().catch(() => undefined);
  if (await isWhole(CACHE)) source?.postMessage(CACHE);
}

worker.addEventListener("install", (event) => event.waitUntil(keepBuild().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(nameNewest(event)));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(INDEX)) event.respondWith(answer(event.request));
});
