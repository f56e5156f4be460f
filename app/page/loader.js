// Loads the game, says why if it cannot run, and does a few things that are shorter in JavaScript.
// app/src/platform/web/loader.rs is the other side.

const en = {
  loading: "Loading the game…",
  notLoaded: "The game could not be loaded. Check your connection, and that the room is still open.",
  oldBrowser: "This browser cannot run the game. Update it, or open the link in another one.",
  noWebGl: "The game needs WebGL, which is switched off or missing here. Open the link in another browser.",
  noStorage: "The game must be able to save your moves. Allow this site to store data, or leave private browsing.",
  otherTab: "Cavalcade is now open in another tab.",
  crashed: "The game stopped on an internal error. What was played is saved.",
  again: "Try again",
  playHere: "Play here",
};

/** @type {Record<string, typeof en>} */
const languages = {
  en,
  fr: {
    loading: "Chargement du jeu…",
    notLoaded: "Le jeu n’a pas pu être chargé. Vérifiez votre connexion, et que le salon est toujours ouvert.",
    oldBrowser: "Ce navigateur ne peut pas lancer le jeu. Mettez-le à jour, ou ouvrez le lien dans un autre.",
    noWebGl: "Le jeu a besoin de WebGL, désactivé ou absent ici. Ouvrez le lien dans un autre navigateur.",
    noStorage:
      "Le jeu doit pouvoir enregistrer vos coups. Autorisez ce site à stocker des données, ou quittez la navigation privée.",
    otherTab: "Cavalcade est maintenant ouvert dans un autre onglet.",
    crashed: "Le jeu s’est arrêté sur une erreur interne. Ce qui a été joué est enregistré.",
    again: "Réessayer",
    playHere: "Jouer ici",
  },
  vi: {
    loading: "Đang tải trò chơi…",
    notLoaded: "Không tải được trò chơi. Hãy kiểm tra kết nối và xem phòng còn mở không.",
    oldBrowser: "Trình duyệt này không chạy được trò chơi. Hãy cập nhật, hoặc mở liên kết bằng trình duyệt khác.",
    noWebGl: "Trò chơi cần WebGL, nhưng ở đây WebGL bị tắt hoặc không có. Hãy mở liên kết bằng trình duyệt khác.",
    noStorage: "Trò chơi cần lưu các nước đi của bạn. Hãy cho phép trang này lưu dữ liệu, hoặc thoát chế độ ẩn danh.",
    otherTab: "Cavalcade hiện đang mở trong một thẻ khác.",
    crashed: "Trò chơi đã dừng vì lỗi nội bộ. Phần đã chơi vẫn được lưu.",
    again: "Thử lại",
    playHere: "Chơi ở đây",
  },
};

const language = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag in languages) ?? "en";
const words = languages[language];
const title = document.title;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("game"));

/**
 * @param {keyof typeof en} reason
 * @param {string} cause
 */
function showStop(reason, cause) {
  element("notice").hidden = element("again").hidden = false;
  element("progress").hidden = true;
  element("fields").hidden = element("controls").hidden = true;
  element("message").textContent = words[reason];
  element("cause").textContent = cause;
  element("again").textContent = reason === "otherTab" ? words.playHere : words.again;
}

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
let staysAwake = false;

/** A browser takes the lock away from a hidden page, and gives none to an http page. */
function renewWakeLock() {
  wakeLock?.then((lock) => lock?.release());
  const isWanted = staysAwake && !document.hidden;
  wakeLock = isWanted ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}

/** The state of the entry in the browser's history that lies under the one which holds its Back button. */
const UNDER = "under";
const HOLDING = "holding";
let holdsBack = false;
let address = location.href;

function addHoldingEntry() {
  history.replaceState(UNDER, "");
  history.pushState(HOLDING, "", address);
}

/** Back goes to the game while it has a screen to close or a room to leave, and else leaves the page. */
function onHistoryMoved() {
  if (history.state !== UNDER) return;
  if (holdsBack) {
    addHoldingEntry();
    dispatchEvent(new Event("back"));
  } else {
    history.replaceState(null, "", address);
    history.back();
  }
}

const cavalcade = {
  ready() {
    element("notice").hidden = true;
    if (document.activeElement === document.body) canvas.focus();
  },

  /** @type {typeof showStop} */
  stop(reason, cause) {
    showStop(reason, cause);
    if (reason === "otherTab") {
      // Only a reload ends every connection and timer. The state keeps the game from starting again.
      history.replaceState(reason, "");
      location.reload();
    }
  },

  /** @param {string} href */
  showAddress(href) {
    try {
      history.replaceState(history.state, "", href);
      address = href;
    } catch {
      // A browser that refuses loses only the way back after a reload.
    }
  },

  /** @param {boolean} isWanted */
  holdBack(isWanted) {
    if (isWanted && !holdsBack && history.state !== HOLDING) addHoldingEntry();
    holdsBack = isWanted;
  },

  /** @param {string} tag */
  setLanguage(tag) {
    document.documentElement.lang = tag;
  },

  isForFingers() {
    return matchMedia("(pointer: coarse)").matches;
  },

  /** @param {boolean} isWanted */
  keepAwake(isWanted) {
    staysAwake = isWanted;
    renewWakeLock();
  },

  /** @param {string} text */
  callPlayer(text) {
    if (document.hidden || !document.hasFocus()) {
      document.title = `● ${text} · ${title}`;
      navigator.vibrate?.(200);
    }
  },

  /** @param {string} text */
  copyText(text) {
    /** @param {ClipboardEvent} event */
    const supply = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener("copy", supply, true);
    document.execCommand("copy");
    removeEventListener("copy", supply, true);
  },

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  /** @returns {Promise<File | undefined>} */
  chooseFile() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    return new Promise((resolve) => {
      input.onchange = input.oncancel = () => resolve(input.files?.[0]);
      input.click();
    });
  },
};

/** Where a phone is only emulated, the size that eframe prefers leaves the emulated scale out. */
function distrustWrongPixelSizes() {
  const observer = new ResizeObserver(([entry]) => {
    observer.disconnect();
    const told = entry.devicePixelContentBoxSize?.[0].inlineSize;
    if (Math.abs(told - entry.contentRect.width * devicePixelRatio) > 2) {
      Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
    }
  });
  observer.observe(canvas);
}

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

async function start() {
  if (history.state === "otherTab") return showStop("otherTab", "");
  if (!("WebAssembly" in window && "DecompressionStream" in window)) return showStop("oldBrowser", "");
  // eframe then gets this context. egui smooths edges by itself, so multisampling only costs battery.
  const options = { antialias: false, depth: false };
  if (!canvas.getContext("webgl2", options) && !canvas.getContext("webgl", options)) return showStop("noWebGl", "");
  element("message").textContent = words.loading;
  distrustWrongPixelSizes();
  try {
    const bindings = import(/** @type {HTMLLinkElement} */ (element("bindings")).href);
    const [{ default: run }, game] = await Promise.all([bindings, fetchGame()]);
    await run({ module_or_path: game });
  } catch (error) {
    showStop(error instanceof WebAssembly.CompileError ? "oldBrowser" : "notLoaded", String(error));
  }
}

Object.assign(globalThis, { cavalcade });
document.documentElement.lang = language;
element("again").onclick = () => {
  history.replaceState(null, "");
  location.reload();
};
addEventListener("popstate", onHistoryMoved);
addEventListener("hashchange", () => {
  if (location.href !== address) location.reload();
});
addEventListener("focus", () => (document.title = title));
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.title = title;
  renewWakeLock();
});
// A phone takes the graphics of a page that sleeps, and eframe cannot set them up again.
canvas.addEventListener("webglcontextlost", () => location.reload());
start();
