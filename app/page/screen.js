// The page's elements, the notice that covers the game, and the phone's screen.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("game"));
const title = document.title;
/** Somebody who has touched the screen this lately is looking at it. */
const ATTENTION_MS = 10_000;

/** Has the game draw a frame, in which it asks again for what it wants to know. */
const tellGame = () => dispatchEvent(new Event("changed"));

/** @param {() => void} action runs in each tap, where a browser allows more than at other times */
function onTap(action) {
  for (const name of ["pointerup", "touchend", "keydown"]) addEventListener(name, action, true);
}

/** @param {keyof typeof en} message */
function showNotice(message, cause = "") {
  element("notice").hidden = false;
  element("progress").hidden = element("again").hidden = true;
  element("fields").hidden = element("controls").hidden = true;
  element("message").textContent = words[message];
  element("cause").textContent = cause;
}

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
let staysAwake = false;

/** A browser takes the lock away from a hidden page, and gives none to an http page. */
function renewWakeLock() {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = undefined;
  if (!staysAwake || document.hidden) return;
  const asked = navigator.wakeLock?.request().catch(() => {
    if (wakeLock === asked) wakeLock = undefined;
    return undefined;
  });
  wakeLock = asked;
}

/** @param {boolean} isWanted */
function keepAwake(isWanted) {
  staysAwake = isWanted;
  renewWakeLock();
}

/** @type {number | undefined} */
let tappedAt;

/** @param {string} text */
function callPlayer(text) {
  if (document.hidden || !document.hasFocus()) document.title = `● ${text} · ${title}`;
  // Only a page that is visible and has been touched may vibrate.
  const isIdle = tappedAt !== undefined && Date.now() - tappedAt > ATTENTION_MS;
  if (isIdle && !document.hidden) navigator.vibrate?.(200);
}

/** An iPhone's keyboard covers the page, where others make it shorter. */
function fitAboveKeyboard() {
  if (!visualViewport) return;
  const { height, offsetTop, scale } = visualViewport;
  const isCovered = Math.abs(scale - 1) < 0.01 && height < document.documentElement.clientHeight - 1;
  document.body.style.setProperty("--top", isCovered ? `${offsetTop}px` : "");
  document.body.style.setProperty("--height", isCovered ? `${height}px` : "");
}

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

onTap(() => {
  tappedAt = Date.now();
  // WebKit gives a page its first lock only in a tap.
  if (!wakeLock) renewWakeLock();
});
addEventListener("focus", () => (document.title = title));
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.title = title;
  renewWakeLock();
});
for (const name of ["resize", "scroll"]) window.visualViewport?.addEventListener(name, fitAboveKeyboard);
