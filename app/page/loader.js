// Loads the game, says why if it cannot run, and does for it a few things that are shorter in
// JavaScript. app/src/platform/web/loader.rs is the other side.
//
// The packer joins the scripts into one, with this one last, and writes that into the index. A host
// may serve an old index after it has deleted the old files, and the script must be there to notice.

const RETRY_MS = 2000;
const PROBE_EVERY_MS = 10_000;
const REPLACED = "replaced";

/** Whether a file of this build could not be had as the index names it. */
let isBuildBroken = false;

/**
 * @param {keyof typeof en} reason
 * @param {string} cause
 */
function showStop(reason, cause) {
  showNotice(reason, cause);
  element("again").hidden = false;
  element("again").textContent = reason === "otherTab" ? words.playHere : words.again;
  element("again").onclick = async () => {
    // A build that cannot reach Home would otherwise be kept for ever.
    const mayBeMended = isOutdated && reason !== "otherTab" && reason !== "storageLost";
    if (isBuildBroken || mayBeMended) await forgetThisBuild();
    history.replaceState({ depth }, "");
    location.reload();
  };
}

/** @returns {Promise<string | undefined>} the index that a reload would get, if it would get one */
function fetchIndex() {
  const fetching = fetch(location.pathname, { cache: "reload", signal: AbortSignal.timeout(PROBE_EVERY_MS) });
  return fetching.then((response) => (response.ok ? response.text() : undefined)).catch(() => undefined);
}

/** A phone takes the graphics of a page that sleeps, and eframe cannot set them up again. */
async function reloadWhenPossible() {
  showNotice("noPicture");
  while (document.hidden || !(await fetchIndex())) {
    await new Promise((resolve) => {
      setTimeout(resolve, RETRY_MS);
      document.onvisibilitychange = resolve;
    });
  }
  location.reload();
}

let isSocketBlocked = false;
let probedAt = -Infinity;

/** Safari on iOS 26 can load a page from the local network, and then fail its WebSocket. */
function probeSocket() {
  if (!canvas.dataset.server || Date.now() - probedAt < PROBE_EVERY_MS) return;
  probedAt = Date.now();
  const socket = new WebSocket(location.origin.replace("http", "ws") + location.pathname);
  const giveUp = setTimeout(() => socket.close(), PROBE_EVERY_MS / 2);
  let hasOpened = false;
  socket.onopen = () => {
    hasOpened = true;
    socket.close();
  };
  socket.onclose = async () => {
    clearTimeout(giveUp);
    // What the worker has kept says nothing of the server.
    const answer = await fetch(location.pathname, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
    isSocketBlocked = !hasOpened && answer?.ok === true && !answer.redirected;
    tellGame();
  };
}

const cavalcade = {
  callPlayer,
  canShare,
  chooseFile,
  copyText,
  download,
  holdBack,
  install,
  installOffer,
  isForFingers,
  keepAwake,
  persistStorage,
  seekUpdate,
  share,
  showAddress,
  takeUpdate,
  isCopied: () => isCopied,
  isKept: () => isApp && Boolean(navigator.serviceWorker?.controller),
  hasUpdate: () => isOutdated && !document.activeElement?.matches("input"),

  isSocketBlocked() {
    probeSocket();
    return isSocketBlocked;
  },

  ready() {
    element("notice").hidden = true;
    if (document.activeElement === document.body) canvas.focus();
  },

  /** @type {typeof showStop} */
  stop(reason, cause) {
    showStop(reason, cause);
    if (reason === "otherTab") {
      // Only a reload ends every connection and timer. The name keeps the game from starting again,
      // and unlike the history's state it outlasts a redirect to the host's next room.
      window.name = REPLACED;
      location.reload();
    }
  },

  /** @param {string} tag */
  setLanguage(tag) {
    document.documentElement.lang = tag;
  },
};

/** @returns {Promise<Response>} the game's WebAssembly, once it is known to be the one that the index names */
async function fetchGame() {
  const response = await fetch(canvas.dataset.file ?? "");
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  const count = new TransformStream({
    transform(chunk, onward) {
      progress.value += chunk.length;
      onward.enqueue(chunk);
    },
  });
  // Checking the first fetch would hide its progress, and an http page has no other way to hash.
  const file = URL.createObjectURL(await new Response(response.body.pipeThrough(count)).blob());
  const checked = await fetch(file, { integrity: canvas.dataset.integrity });
  URL.revokeObjectURL(file);
  const unpacked = checked.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

/** Whether the site has had a release since this index was cached. */
async function isIndexStale() {
  const build = (await fetchIndex())?.match(/data-build="(\w+)"/)?.[1];
  // One reload for each build, in case a cache on the way goes on giving the old index.
  if (!build || build === canvas.dataset.build || history.state?.reloadedFor === build) return false;
  history.replaceState({ depth, reloadedFor: build }, "");
  return true;
}

async function loadGame() {
  element("message").textContent = words.loading;
  distrustWrongPixelSizes();
  try {
    isBuildBroken = true;
    const download = await fetchGame();
    isBuildBroken = false;
    const game = await WebAssembly.compileStreaming(download);
    const bindings = new Blob(WebAssembly.Module.customSections(game, "bindings"), { type: "text/javascript" });
    const { default: run } = await import(URL.createObjectURL(bindings));
    await run({ module_or_path: game });
  } catch (error) {
    if (isBuildBroken && (await isIndexStale())) return location.reload();
    showStop(error instanceof WebAssembly.CompileError ? "oldBrowser" : "notLoaded", String(error));
  }
}

async function start() {
  if (window.name === REPLACED) {
    window.name = "";
    history.replaceState({ depth, isReplaced: true }, "");
  }
  if (history.state?.isReplaced) return showStop("otherTab", "");
  // Every Safari of the last years has WebAssembly, unless Lockdown Mode has taken it away.
  if (!("WebAssembly" in window) && navigator.vendor.startsWith("Apple")) return showStop("lockdown", "");
  if (!("WebAssembly" in window && "DecompressionStream" in window)) return showStop("oldBrowser", "");
  // eframe then gets this context. egui smooths edges by itself, so multisampling only costs battery.
  const options = { antialias: false, depth: false };
  if (!canvas.getContext("webgl2", options) && !canvas.getContext("webgl", options)) return showStop("noWebGl", "");
  await loadGame();
  await becomeApp();
}

Object.assign(globalThis, { cavalcade });
document.documentElement.lang = language;
canvas.addEventListener("webglcontextlost", reloadWhenPossible);
start();
