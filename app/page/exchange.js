// Texts and files that leave the page or come into it.

/** @type {boolean | undefined} whether the last text was copied, once that is known */
let isCopied;

/**
 * For an http page, which has no clipboard API, and for a browser that refuses it.
 * @param {string} text
 */
function copyByCommand(text) {
  let isSupplied = false;
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
    isSupplied = event.clipboardData !== null;
  };
  addEventListener("copy", supply, options);
  // With nothing selected, WebKit copies only if this is cancelled.
  addEventListener("beforecopy", (event) => event.preventDefault(), options);
  const isDone = document.execCommand("copy");
  listening.abort();
  return isDone && isSupplied;
}

/** @param {string} text */
async function copyText(text) {
  isCopied = undefined;
  const byCommand = () => copyByCommand(text);
  isCopied = await (navigator.clipboard?.writeText(text).then(() => true, byCommand) ?? byCommand());
  tellGame();
}

let hasShareFailed = false;
const canShare = () => "share" in navigator && !hasShareFailed;

/** @param {string} text */
function share(text) {
  isCopied = undefined;
  navigator.share({ text }).catch((error) => {
    // The player has closed the sheet, or tapped again while it was open.
    if (error.name === "AbortError" || error.name === "InvalidStateError") return;
    hasShareFailed = true;
    copyText(text);
  });
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @returns {Promise<File | undefined>} */
function chooseFile() {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  // iOS may collect an input that is not in the page while its chooser is open.
  document.body.append(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve(input.files?.[0]);
      input.remove();
    };
    input.click();
  });
}
