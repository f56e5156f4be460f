// WebKitGTK, driven by WebDriver, as the part of Puppeteer that phone.js needs for one tab.
// It has a mouse and no finger, and it keeps its storage only for as long as it runs.

import { spawn } from "node:child_process";
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** On the loopback of the lab's machine, which has one browser. */
const PORT = 4444;
const ENTER = "\ue007";

/** @type {(path: string, body?: object) => Promise<any>} */
async function send(path, body) {
  const request = body && { method: "POST", body: JSON.stringify(body) };
  const { value } = await (await fetch(`http://127.0.0.1:${PORT}${path}`, request)).json();
  if (value?.error) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** Runs in the page. It gives the errors since its last call. */
function takeErrors() {
  const page = /** @type {{errors?: string[]}} */ (/** @type {unknown} */ (window));
  if (!page.errors) {
    const errors = (page.errors = /** @type {string[]} */ ([]));
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    console.error = (...parts) => errors.push(parts.join(" "));
  }
  return page.errors.splice(0);
}

/** @type {(script: string | Function, values: unknown[]) => string} */
const expression = (script, values) => (typeof script === "string" ? script : `(${script})(...${JSON.stringify(values)})`);

class Tab extends EventEmitter {
  /** @type {string[]} */
  #preparations = [];
  #session;

  /** @param {string} session */
  constructor(session) {
    super();
    this.#session = session;
  }

  /** @type {(type: string, actions: object[]) => Promise<void>} */
  #act = (type, actions) => send(`${this.#session}/actions`, { actions: [{ type, id: type, actions }] });

  touchscreen = {
    /** @type {(x: number, y: number) => Promise<void>} */
    tap: (x, y) =>
      this.#act("pointer", [
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ]),
  };

  mouse = {
    /** @type {(x: number, y: number) => Promise<void>} */
    move: (x, y) => this.#act("pointer", [{ type: "pointerMove", x, y }]),
    /** The driver's own wheel does not scroll the game. @param {{deltaY: number}} turn */
    wheel: (turn) => this.evaluate(`game.dispatchEvent(new WheelEvent("wheel", ${JSON.stringify(turn)}))`),
  };

  keyboard = {
    /** @param {"Enter"} _key */
    press: (_key) => this.#act("key", ["keyDown", "keyUp"].map((type) => ({ type, value: ENTER }))),
  };

  /** @type {(script: string | Function, ...values: unknown[]) => Promise<unknown>} */
  async evaluate(script, ...values) {
    const source = JSON.stringify(expression(script, values));
    const whole = `return Promise.all([(${takeErrors})(), (0, eval)(${source})])`;
    const [errors, value] = await send(`${this.#session}/execute/sync`, { script: whole, args: [] });
    for (const error of errors) this.emit("pageerror", error);
    return value;
  }

  /**
   * WebDriver cannot run a script ahead of a page's own. This runs in another file of the same site,
   * so only what it stores is left.
   * @type {(script: string | Function, ...values: unknown[]) => Promise<void>}
   */
  async evaluateOnNewDocument(script, ...values) {
    this.#preparations.push(expression(script, values));
  }

  /** @param {string} url */
  async goto(url) {
    await send(`${this.#session}/url`, { url: new URL("nothing", url).href });
    for (const script of this.#preparations) await this.evaluate(script);
    // It answers once the database has been made.
    await this.evaluate("new Promise((done) => (indexedDB.open('cavalcade').onsuccess = () => done()))");
    await send(`${this.#session}/url`, { url });
    await this.evaluate("0");
  }

  async reload() {
    await send(`${this.#session}/refresh`, {});
    await this.evaluate("0");
  }

  async screenshot() {
    return Buffer.from(await send(`${this.#session}/screenshot`), "base64");
  }
}

/** @type {(width: number, height: number, patienceMs: number) => Promise<import("puppeteer-core").Browser>} */
export async function launchWebKit(width, height, patienceMs) {
  const driver = spawn("WebKitWebDriver", [`--port=${PORT}`], { stdio: ["ignore", "ignore", "inherit"] });
  while (!(await send("/status").catch(() => undefined))) {
    if (driver.exitCode !== null) throw new Error("WebKitWebDriver has ended");
    await sleep(50);
  }
  const timeouts = { pageLoad: patienceMs, script: patienceMs };
  const { sessionId } = await send("/session", { capabilities: { alwaysMatch: { acceptInsecureCerts: true, timeouts } } });
  const [session, tab] = [`/session/${sessionId}`, new Tab(`/session/${sessionId}`)];
  const toolbar = Number(await tab.evaluate("outerHeight - innerHeight"));
  await send(`${session}/window/rect`, { width, height: height + toolbar });
  const browser = { newPage: async () => tab, close: async () => driver.kill() };
  return /** @type {import("puppeteer-core").Browser} */ (/** @type {unknown} */ (browser));
}
