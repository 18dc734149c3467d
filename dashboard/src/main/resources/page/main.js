// Connects the panels and the buttons to the server.

import { send } from "./actions.js";
import { drawCharts, forgetSamples, showCharts } from "./charts.js";
import { Connection, Refusal } from "./connection.js";
import { byId, menu, onChoice, setText } from "./dom.js";
import { showFaults } from "./faults.js";
import { showFloor } from "./floor.js";
import * as format from "./format.js";
import { dismissNotice, dismissOutage, showNotice } from "./notice.js";
import { showOverview } from "./overview.js";
import { rest } from "./presses.js";
import { showServices } from "./services.js";
import { followTheme } from "./theme.js";
import { showTimeline } from "./timeline.js";

const UNAUTHORIZED = 401;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const connection = new Connection(show, showLoss);
/** @type {Status | undefined} */
let latest;

/** @param {Status} status */
function show(status) {
  latest = status;
  dismissOutage();
  const focused = document.activeElement;
  setState("live", "Live");
  showOverview(status);
  showFloor(status);
  showFaults(status);
  showServices(status, move, (service, regions) => perform("juggle", { service, regions }));
  showCharts(status);
  showTimeline(status);
  keepFocus(focused);
}

/**
 * An element loses the keyboard's focus when it is moved, hidden or removed.
 * @param {Element | null} element that had it
 */
function keepFocus(element) {
  if (element instanceof HTMLElement && element !== document.body) {
    const heir = element.getClientRects().length > 0 ? element : main;
    if (heir !== document.activeElement) {
      heir.focus({ preventScroll: true });
    }
  }
}

/** @param {unknown} cause */
function showLoss(cause) {
  forgetSamples();
  if (cause instanceof Refusal && cause.status === UNAUTHORIZED) {
    setState("locked", "Locked");
    setText(byId("sign-in-problem"), connection.token ? "That token is wrong." : "");
  } else {
    setState("lost", cause instanceof Refusal ? `Waiting: ${cause.message}` : "Reconnecting");
  }
}

/**
 * @param {"live" | "lost" | "locked"} state
 * @param {string} label
 */
function setState(state, label) {
  const justLocked = state === "locked" && document.body.dataset.state !== state;
  document.body.dataset.state = state;
  setText(byId("connection"), label);
  byId("sign-in").hidden = state !== "locked";
  main.hidden = state === "locked" || latest === undefined;
  if (justLocked) {
    dismissNotice();
    byId("token").focus();
  }
}

/**
 * @param {string} action
 * @param {object} fields
 */
const perform = (action, fields) => send(connection, action, fields);

/**
 * @param {Service} service
 * @param {HTMLElement} button
 */
function move(service, button) {
  rest(button, service.side === "fpga" ? perform("release", { service: service.key }) : juggle(service, button, []));
}

/**
 * The floor may change while an offer to evict is shown, so the server checks that it still stands.
 * @param {Service} service
 * @param {HTMLElement} button
 * @param {string[]} evict
 * @returns {Promise<unknown>}
 */
function juggle(service, button, evict) {
  const fields = { service: service.key, evict, onlyIfNeeded: true };
  return send(connection, "juggle", fields, ({ evictions }) => evictions.map((keys) => ({
    label: `Evict ${keys.map((key) => format.service(key, latest?.services ?? [])).join(" and ")}`,
    run: () => rest(button, juggle(service, button, keys)),
  })));
}

async function withdraw() {
  const count = (await perform("fault", { fault: "clear" }))?.withdrawn;
  if (count === 0) {
    showNotice("No fault was armed, so none was withdrawn.", "refusal");
  } else if (count !== undefined) {
    showNotice(`Withdrew ${format.some(count, "fault")} that had yet to strike.`, "done");
  }
}

onChoice(menu("controller"), (name) => perform("controller", { name }));
onChoice(menu("focus"), (bundle) => perform("focus", { bundle: bundle || null }));
menu("fault").addEventListener("change", () => latest && showFaults(latest));
menu("span").addEventListener("change", () => latest && showTimeline(latest));

byId("faults").addEventListener("submit", (event) => {
  event.preventDefault();
  rest(byId("inject"), perform("fault", { fault: menu("fault").value, region: menu("fault-region").value || null }));
});

byId("withdraw").addEventListener("click", () => rest(byId("withdraw"), withdraw()));

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (byId("token"));
  connection.token = field.value.trim();
  field.value = "";
  connection.poll();
});

/** A browser sends a link's fragment to no server. It leaves the address bar, so that nobody passes it on unawares. */
function signInByLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token !== null) {
    connection.token = token;
    history.replaceState(null, "", location.pathname);
  }
}

signInByLink();
addEventListener("hashchange", signInByLink);
followTheme(drawCharts);
connection.keepPolling();
