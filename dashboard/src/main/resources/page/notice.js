// What came of the user's last action.

import { byId, setText } from "./dom.js";

/** @typedef {{label: string, run: () => void}} Remedy */

/** @type {Element | null} */
let cameFrom = null;

/**
 * @param {string} text
 * @param {boolean} refused
 * @param {Remedy[]} [remedies] the first gets the keyboard's focus
 */
export function showNotice(text, refused, remedies = []) {
  const buttons = remedies.map(({ label, run }) => {
    const button = document.createElement("button");
    button.className = "primary";
    button.textContent = label;
    button.onclick = run;
    return button;
  });
  byId("notice").hidden = false;
  byId("notice").classList.toggle("refusal", refused);
  setText(byId("notice-text"), text);
  byId("remedies").replaceChildren(...buttons);
  cameFrom = document.activeElement;
  buttons[0]?.focus();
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
