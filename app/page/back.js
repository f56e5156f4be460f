// The page's address, and the browser's Back button.
//
// Back goes to the game while it has a screen to close or a room to leave, and else leaves the page.
// The page holds it with entries of its own in the history, each of which knows its depth. Browsers
// skip an entry that was added with no tap since the last Back, so a tap lays in several.

const SPARE_ENTRIES = 4;
let depth = history.state?.depth ?? 0;
let holdsBack = false;
let hasTapped = false;
let address = location.href;

/** @param {string} href */
function showAddress(href) {
  try {
    history.replaceState(history.state, "", href);
    address = href;
  } catch {
    // A browser that refuses loses only the way back after a reload.
  }
}

/** @param {boolean} isWanted */
function holdBack(isWanted) {
  holdsBack = isWanted;
  try {
    while (isWanted && depth < (hasTapped ? SPARE_ENTRIES : 1)) {
      if (depth === 0) history.replaceState({ depth }, "");
      history.pushState({ depth: depth + 1 }, "", address);
      depth += 1;
    }
  } catch {
    // Safari limits how fast entries may come. The next frame tries again.
  }
}

function onHistoryMoved() {
  const before = depth;
  depth = history.state?.depth ?? 0;
  if (history.state?.depth === undefined || depth >= before) return;
  hasTapped = false;
  showAddress(address);
  if (holdsBack) {
    holdBack(true);
    dispatchEvent(new Event("back"));
  } else {
    history.go(-Math.max(depth, 1));
  }
}

onTap(() => (hasTapped = true));
addEventListener("popstate", onHistoryMoved);
addEventListener("hashchange", () => {
  if (location.href !== address) location.reload();
});
