// One press does one thing, although a button may change its meaning, come or go between the halves of a double click.

const DOUBLE_CLICK_MILLIS = 500;
const FINGER_PIXELS = 24;

/** @type {MouseEvent | undefined} */
let lastButtonClick;

/**
 * Not every browser counts taps, or clicks that land on two elements. A click from the keyboard has no count.
 * @param {MouseEvent} event
 */
function repeatsLastClick({ detail, timeStamp, clientX, clientY }) {
  return lastButtonClick !== undefined && detail > 0
    && Math.hypot(clientX - lastButtonClick.clientX, clientY - lastButtonClick.clientY) <= FINGER_PIXELS
    && (detail > 1 || timeStamp - lastButtonClick.timeStamp < DOUBLE_CLICK_MILLIS);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (repeatsLastClick(event) || button?.getAttribute("aria-disabled") === "true") {
    swallow(event);
  }
  if (event.detail > 0) {
    lastButtonClick = button ? event : undefined;
  }
}, true);

// A menu opens, and the focus moves, before the click.
addEventListener("mousedown", (event) => repeatsLastClick(event) && swallow(event), true);

addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") {
    swallow(event);
  }
}, true);

/**
 * The button ignores presses while the work lasts, and for as long as a double click takes. Unlike a disabled one, it
 * keeps the keyboard's focus.
 * @param {HTMLElement} button
 * @param {Promise<unknown>} [work]
 */
export async function rest(button, work) {
  button.setAttribute("aria-disabled", "true");
  await Promise.allSettled([work, new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK_MILLIS))]);
  button.removeAttribute("aria-disabled");
}
