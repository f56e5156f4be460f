// The page as an app: installing it, keeping it for when there is no network, and updating it.
// worker.js is the other side.

/** A player's page goes with their room, and must leave no code behind for the next one. */
const isApp = isSecureContext && !canvas.dataset.server?.startsWith("player");
const folder = new URL(".", location.href).href;
const ownCache = `${folder} ${canvas.dataset.build}`;
/** Apps that open links in a browser of their own, with its own storage and no downloads. */
const WEB_VIEWS = /\bZalo|\bFBA[NV]\/|\bFB_IAB\/|\bInstagram\b|\bLine\/|\bMicroMessenger\/|; wv\)/;

/** @type {(Event & {prompt(): Promise<unknown>}) | undefined} */
let installPrompt;
let isInstalled = matchMedia("(display-mode: standalone)").matches;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let isOutdated = false;
let hasAskedToPersist = false;

const isForFingers = () => matchMedia("(pointer: coarse)").matches;

function installOffer() {
  if (isInstalled) return "";
  if (WEB_VIEWS.test(navigator.userAgent)) return "webView";
  if (installPrompt) return "prompt";
  if (!registration || !isForFingers()) return "";
  return "standalone" in navigator ? "shareMenu" : "browserMenu";
}

function install() {
  // It can be shown only once. The browser's menu is then what is left.
  installPrompt?.prompt().catch(() => undefined);
  installPrompt = undefined;
}

/** Without this a browser may clear the key and History, as Safari does after a week with no visit. */
function persistStorage() {
  if (!isApp || hasAskedToPersist) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => undefined);
}

function seekUpdate() {
  registration?.update().catch(() => undefined);
}

/** The next load then gets the newest build that is kept, or else the site's. */
async function forgetThisBuild() {
  if (isApp) await window.caches?.delete(ownCache).catch(() => undefined);
}

/** A hard reload passes them by, and the next ordinary one would go back to them. */
async function forgetOlderBuilds() {
  const names = await caches.keys();
  for (const name of names.slice(0, Math.max(names.indexOf(ownCache), 0))) {
    if (name.startsWith(`${folder} `)) await caches.delete(name);
  }
}

async function takeUpdate() {
  isOutdated = false;
  showNotice("updating");
  await forgetThisBuild();
  location.reload();
}

/** It follows the game's download, so that the worker finds the files in the browser's cache. */
async function becomeApp() {
  if (!isApp) return;
  for (const [rel, href] of [
    ["manifest", "manifest.webmanifest"],
    ["apple-touch-icon", canvas.dataset.icon],
  ]) {
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  }
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const askForNewest = () => workers.controller?.postMessage("newest");
  workers.oncontrollerchange = askForNewest;
  workers.onmessage = ({ data }) => {
    isOutdated = data !== ownCache;
    if (!isOutdated) forgetOlderBuilds().catch(() => undefined);
    tellGame();
  };
  askForNewest();
  // A page that is refused a worker still plays, for as long as it has a network.
  registration = await workers.register("worker.js").catch(() => workers.getRegistration().catch(() => undefined));
  if (!workers.controller) forgetOlderBuilds().catch(() => undefined);
  tellGame();
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPrompt = /** @type {typeof installPrompt} */ (event);
  tellGame();
});
addEventListener("appinstalled", () => {
  isInstalled = true;
  tellGame();
});
// An installed app may go for weeks without being loaded again.
addEventListener("online", seekUpdate);
document.addEventListener("visibilitychange", () => document.hidden || seekUpdate());
