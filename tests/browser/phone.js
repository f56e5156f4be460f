// A phone's browser for the lab: node phone.js (chromium | firefox | webkit) FOLDER [WIDTH HEIGHT SCALE]
// Each line of its input is ["action", ...arguments], and is answered with {"value"} or {"error"}.
// An error in any of its pages is the answer to the next line.
// It finds controls as a screen reader would, and touches the canvas where they are.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

import { launchWebKit } from "./webkit.js";

const [kind, folder, ...screen] = process.argv.slice(2);
const [width = 360, height = 640, scale = 1] = screen.map(Number);
/** Only there to turn a hang into a failure, even on a machine that is very busy. */
const PATIENCE_MS = 180_000;
/** Its own notes on a WebSocket or a call that fails come as if the page had thrown them. */
const FIREFOX_ON_A_CONNECTION =
  /^Error: ((Firefox can’t establish a connection|The connection) to (the server at )?wss?:|WebRTC: ICE failed)/;

/** @param {string[]} names */
function installed(...names) {
  const folders = process.env.PATH?.split(path.delimiter) ?? [];
  return names.flatMap((name) => folders.map((each) => path.join(each, name))).find(fs.existsSync);
}

/** Firefox and WebKit have no WebGL without a display. This one has no socket outside the lab's machine. */
async function startDisplay() {
  const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "unix"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(server.stdout, "data");
  return `:${String(number).trim()}`;
}

/** Chromium drops its requests when an address appears, as a new link's IPv6 one does a moment late. */
async function waitForAddresses() {
  const [list, tentative] = ["/proc/net/if_inet6", 0x40];
  for (let tries = 0; tries < 100 && fs.existsSync(list); tries++) {
    const rows = fs.readFileSync(list, "utf8").trim().split("\n");
    const fields = rows.map((row) => row.split(/\s+/));
    const isSettled = fields.every((each) => (parseInt(each[4] ?? "0", 16) & tentative) === 0);
    if (isSettled && rows.some((row) => row.startsWith("fe80"))) return;
    await sleep(50);
  }
}

await waitForAddresses();
if (kind !== "chromium") process.env.DISPLAY = await startDisplay();
const downloads = path.join(folder, "downloads");
fs.mkdirSync(downloads, { recursive: true });
/** Allowing the microphone also shows a browser's addresses, so only one that has devices gets it. */
const hasSound = "PULSE_SINK" in process.env;
/** @type {Record<string, import("puppeteer-core").LaunchOptions>} */
const kinds = {
  chromium: {
    executablePath: installed("chromium", "google-chrome"),
    // The lab makes everybody root, whom Chromium's own sandbox refuses.
    args: ["--no-sandbox", "--enable-unsafe-swiftshader", "--disable-component-update"].concat(
      hasSound ? "--use-fake-ui-for-media-stream" : "--use-fake-device-for-media-stream",
    ),
    ignoreDefaultArgs: hasSound ? ["--mute-audio"] : [],
    downloadBehavior: { policy: "allow", downloadPath: downloads },
  },
  firefox: {
    browser: "firefox",
    headless: false,
    executablePath: installed("firefox-esr", "firefox"),
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "dom.w3c_touch_events.enabled": 1,
      "media.navigator.permission.disabled": hasSound,
      "webgl.force-enabled": true,
    },
  },
};
// A service worker is refused where a certificate's error is only ignored in the tab.
kinds.chromium.args?.push("--ignore-certificate-errors");
/** @param {import("puppeteer-core").LaunchOptions} options */
const launch = (options) => (kind === "webkit" ? launchWebKit(width, height, PATIENCE_MS) : puppeteer.launch(options));
const browser = await launch({
  ...kinds[kind],
  userDataDir: path.join(folder, "profile"),
  acceptInsecureCerts: true,
  defaultViewport: { width, height, deviceScaleFactor: scale, hasTouch: kind === "chromium" },
  timeout: PATIENCE_MS,
  protocolTimeout: PATIENCE_MS,
});

/** @type {import("puppeteer-core").Page[]} */
const tabs = [];
/** @type {import("puppeteer-core").Page} */
let page;
/** @type {Promise<void> | undefined} */
let playing;
let isPlaying = false;
/** @type {string[]} what the pages have thrown, or written with `console.error`, as a panic is */
const pageErrors = [];

function throwPageErrors() {
  if (pageErrors.length > 0) throw new Error(`a page has failed: ${pageErrors.splice(0).join("\n")}`);
}

/** @returns {Promise<{text: string, isControl: boolean, x: number, y: number}[]>} what is on the screen */
function look() {
  const looking = page.evaluate(() => {
    const isStopped = !document.getElementById("notice")?.hidden;
    const shown = document.querySelectorAll(isStopped ? "#notice > :not([hidden])" : "#controls *, #fields *");
    return [...shown].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const text = (element.ariaLabel ?? element.textContent ?? "").replace(/[\u2068\u2069]/g, "");
      const isControl = element.matches("[role]:not([aria-disabled]), input, button");
      return { text, isControl, x: x + width / 2, y: y + height / 2 };
    });
  });
  // A page that is being replaced shows nothing.
  return looking.catch(() => []);
}

/**
 * Waits for as long as the screen keeps showing something new.
 * @template T
 * @param {string} what
 * @param {() => Promise<T | undefined>} find
 */
async function until(what, find) {
  const screens = new Set();
  const start = Date.now();
  // Looking is work for the page too, so a long wait looks less often.
  const pause = () => sleep(isPlaying ? 500 : Math.min(500, 30 + (Date.now() - start) / 20));
  for (let deadline = Infinity; Date.now() < deadline; await pause()) {
    throwPageErrors();
    const found = await find();
    if (found) return found;
    const screen = (await look()).map((each) => each.text.replace(/\d+ ms/, "some ms")).join(" | ");
    if (!screens.has(screen)) deadline = Date.now() + PATIENCE_MS;
    screens.add(screen);
  }
  throw new Error(`never saw ${what}, but: ${[...screens].at(-1)}`);
}

/** @param {{x: number, y: number}} place */
const touch = ({ x, y }) => page.touchscreen.tap(Math.round(x), Math.round(y));

/** Rolls, and tries each horse in turn: one tap shows its move, and another plays it. */
async function play() {
  for (let turn = 0; isPlaying; turn++) {
    const before = await look();
    const controls = before.filter((each) => each.isControl);
    /** @param {RegExp} pattern */
    const named = (pattern) => controls.filter((each) => pattern.test(each.text));
    const [[dice], [shown], horses] = [/^Your dice box/, /^Play this move/, /^Horse \d/].map(named);
    const target = dice ?? shown ?? horses[turn % horses.length];
    if (target) await touch(target);
    // As a person would, it waits to see what the touch has done.
    for (let waits = target ? 30 : 1; waits > 0; waits--) {
      await sleep(100);
      if (JSON.stringify(await look()) !== JSON.stringify(before)) break;
    }
  }
}

/**
 * Runs in the page, ahead of the game. It writes format 1 of the page's database.
 * @param {string} settings
 */
function keepSettings(settings) {
  if (location.protocol === "about:") return;
  const opening = indexedDB.open("cavalcade", 1);
  opening.onupgradeneeded = () => {
    const file = ["settings.toml", Date.now(), new TextEncoder().encode(settings)];
    opening.result.createObjectStore("files").put(file, "settings.toml");
  };
}

/**
 * Runs in a blank page. It writes format 1 of the page's database, and closes it.
 * @param {Record<string, string | {modified: number, lines: string[]} | {modified: number, base64: string}>} dump
 */
function restoreDatabase(dump) {
  const opening = indexedDB.open("cavalcade", 1);
  opening.onupgradeneeded = () => {
    const files = opening.result.createObjectStore("files");
    for (const [name, value] of Object.entries(dump)) {
      if (typeof value === "string") {
        files.put(value, name);
      } else if ("lines" in value) {
        files.put([name, value.modified, new TextEncoder().encode(value.lines.join("\n"))], name);
      } else {
        files.put([name, value.modified, Uint8Array.from(atob(value.base64), (it) => it.charCodeAt(0))], name);
      }
    }
  };
  return new Promise((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result.close());
    opening.onerror = () => reject(opening.error);
  });
}

/** Runs in a blank page. It gives all that the page's address has stored, as one text. */
async function readEverything() {
  /** @type {(request: IDBRequest) => Promise<any>} */
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  /** @type {unknown[]} */
  const found = [document.cookie, ...Object.entries(localStorage).flat()];
  for (const { name = "" } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      found.push(...(await result(database.transaction(store).objectStore(store).getAllKeys())));
      found.push(...(await result(database.transaction(store).objectStore(store).getAll())).flat());
    }
  }
  return found.map((each) => (each instanceof Uint8Array ? new TextDecoder().decode(each) : each)).join("\n");
}

/**
 * Opens a page of our own at this address. The game does not start.
 * @param {string} url
 */
async function openBlank(url) {
  const blank = await browser.newPage();
  await blank.setRequestInterception(true);
  blank.on("request", (request) => request.respond({ contentType: "text/html", body: "<!doctype html>" }));
  await blank.goto(url, { timeout: PATIENCE_MS });
  return blank;
}

/** @type {Record<string, (...values: any[]) => Promise<unknown>>} */
const actions = {
  /** In a new tab. `before` is a script that runs ahead of the page's own. */
  async open(/** @type {string} */ url, /** @type {string} */ settings, before = "") {
    tabs.push((page = await browser.newPage()));
    page.on("pageerror", (error) => {
      if (FIREFOX_ON_A_CONNECTION.test(String(error))) return;
      pageErrors.push(error instanceof Error ? `${error}\n${error.stack}` : String(error));
    });
    page.on("console", (message) => {
      console.error(message.text());
      // With no arguments it is the browser's own note, as of an address that does not answer.
      if (message.type() === "error" && message.args().length > 0) pageErrors.push(message.text());
    });
    await page.evaluateOnNewDocument(keepSettings, settings);
    if (before) await page.evaluateOnNewDocument(before);
    await page.goto(url, { timeout: PATIENCE_MS });
  },
  async dump(/** @type {string} */ url) {
    const blank = await openBlank(url);
    const found = await blank.evaluate(readEverything);
    await blank.close();
    return found;
  },
  /** Gives an address that was never opened the database in this file. */
  async restore(/** @type {string} */ url, /** @type {string} */ file) {
    const blank = await openBlank(url);
    await blank.evaluate(restoreDatabase, JSON.parse(fs.readFileSync(file, "utf8")));
    await blank.close();
  },
  async tab(/** @type {number} */ number) {
    await (page = tabs[number]).bringToFront();
  },
  /** Puts another tab in front of it. */
  async hide() {
    await (await browser.newPage()).bringToFront();
  },
  async until(/** @type {string} */ script) {
    // The page may be loading itself again.
    const unlessReplaced = (/** @type {Error} */ error) => {
      if (!/context was destroyed/.test(error.message)) throw error;
    };
    await until(script, () => page.evaluate(script).catch(unlessReplaced));
  },
  async reload(/** @type {boolean} */ isHard = false) {
    await page.reload({ timeout: PATIENCE_MS, ignoreCache: isHard });
  },
  /** Goes back once, which must lead to the blank page that the tab began with. */
  async leave() {
    await page.evaluate(() => history.back());
    await until("a blank page", async () => page.url() === "about:blank");
  },
  async see(/** @type {string} */ text) {
    return (await until(text, async () => (await look()).find((each) => each.text.includes(text)))).text;
  },
  /** Waits until nothing on the screen has these words. */
  async lose(/** @type {string} */ text) {
    await until(`the end of ${text}`, async () => {
      const shown = await look();
      return shown.length > 0 && !shown.some((each) => each.text.includes(text));
    });
  },
  /** With no devices, Chromium's microphone beeps. */
  async allowMicrophone() {
    await browser.defaultBrowserContext().overridePermissions(new URL(page.url()).origin, ["microphone"]);
  },
  /** Scrolls down until these words are well clear of the screen's foot, or rise no further. */
  async scroll(/** @type {string} */ text) {
    /** @type {number[]} */
    const places = [];
    await until(text, async () => {
      const y = (await look()).find((each) => each.text.includes(text))?.y ?? Infinity;
      const hasStopped = y < height && y === places.at(-4);
      if (y < height * 0.75 || hasStopped) return true;
      places.push(y);
      // After a reload the page knows of no pointer until that moves.
      for (const x of [20, 21]) await page.mouse.move(x, Math.round(height / 3));
      await page.mouse.wheel({ deltaY: Math.round(height / 6) });
      await sleep(300);
    });
  },
  async texts() {
    return (await look()).map((each) => each.text);
  },
  /** Waits until the control has stopped moving. The last of its name is the one on top. */
  async tap(/** @type {string} */ text) {
    const find = async () => (await look()).findLast((each) => each.isControl && each.text.startsWith(text));
    const findAtRest = async () => {
      const [first, , second] = [await find(), await sleep(300), await find()];
      return first?.y === second?.y ? second : undefined;
    };
    await touch(await until(text, findAtRest));
  },
  /** As a screen reader does, to which it need not be in sight. */
  async press(/** @type {string} */ text) {
    await until(text, () =>
      page.evaluate((start) => {
        const controls = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#controls [role]")]);
        const control = controls.findLast((each) => each.textContent?.startsWith(start));
        control?.click();
        return Boolean(control);
      }, text),
    );
  },
  /** Presses a control that asks for a file. The system's chooser would cancel itself, and is kept shut. */
  async choose(/** @type {string} */ text, /** @type {string} */ file) {
    await page.evaluate("HTMLInputElement.prototype.click = () => {}; 0");
    await actions.press(text);
    await (await until("a file chooser", async () => (await page.$("input[type=file]")) ?? undefined)).uploadFile(file);
  },
  /** Into the HTML field that has the cursor, and then Enter. */
  async type(/** @type {string} */ text) {
    await until("a cursor", () => page.evaluate(() => document.activeElement?.matches("#fields input")));
    // All at once, as a phone's keyboard may. A frame for each letter takes seconds in a busy lab.
    await page.evaluate((all) => document.execCommand("insertText", false, all), text);
    await page.keyboard.press("Enter");
  },
  /** Starts or stops playing in the background. */
  async play(/** @type {boolean} */ isWanted) {
    isPlaying = false;
    await playing;
    isPlaying = isWanted;
    playing = play();
  },
  /** Stops the whole browser, as a phone does when its screen is locked, or lets it go on. */
  async freeze(/** @type {boolean} */ isFrozen) {
    process.kill(-Number(browser.process()?.pid), isFrozen ? "SIGSTOP" : "SIGCONT");
  },
  async downloaded() {
    /** @param {string} name */
    const isWhole = (name) => name.endsWith(".cavalcade") && fs.statSync(path.join(downloads, name)).size > 0;
    return path.join(downloads, await until("a download", async () => fs.readdirSync(downloads).find(isWhole)));
  },
  async evaluate(/** @type {string} */ script) {
    return page.evaluate(script);
  },
  /** The last action. The errors that a page has met arrive before its answer. */
  async finish() {
    if (page) await look();
  },
  async screenshot(/** @type {string} */ file) {
    fs.writeFileSync(file, await page.screenshot());
  },
};

for await (const line of readline.createInterface({ input: process.stdin })) {
  const [name, ...values] = JSON.parse(line);
  try {
    const value = await actions[name](...values);
    throwPageErrors();
    console.log(JSON.stringify({ value: value ?? null }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
await browser.close();
process.exit();
