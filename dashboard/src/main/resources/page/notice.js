// What came of the user's last action.

import { byId, setText } from "./dom.js";
import { rest } from "./presses.js";

/** @typedef {{label: string, run: () => void}} Remedy */

/** @type {Element | null} */
let cameFrom = null;
let noticesShown = 0;
let withdrawOutage = () => {};

/**
 * Returns what dismisses it, unless another has taken its place.
 * @param {string} text
 * @param {"done" | "waiting" | "refusal"} kind
 * @param {Remedy[]} [remedies] the first gets the keyboard's focus
 */
export function showNotice(text, kind, remedies = []) {
  dismissNotice();
  const buttons = remedies.map(({ label, run }) => {
    const button = document.createElement("button");
    button.className = "primary";
    button.textContent = label;
    button.onclick = run;
    // The press that led to the refusal must not take up its offer too.
    rest(button);
    return button;
  });
  byId("notice").hidden = false;
  byId("notice").className = kind;
  setText(byId("notice-text"), text);
  byId("remedies").replaceChildren(...buttons);
  cameFrom = document.activeElement;
  buttons[0]?.focus();
  const number = ++noticesShown;
  return () => {
    if (number === noticesShown) {
      dismissNotice();
    }
  };
}

/** @param {string} text */
export function showUntilLive(text) {
  withdrawOutage = showNotice(text, "refusal");
}

export function dismissOutage() {
  withdrawOutage();
}

export function dismissNotice() {
  if (byId("notice").contains(document.activeElement) && cameFrom instanceof HTMLElement) {
    cameFrom.focus();
  }
  byId("notice").hidden = true;
  setText(byId("notice-text"), "");
}

byId("dismiss").addEventListener("click", dismissNotice);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    dismissNotice();
  }
});
