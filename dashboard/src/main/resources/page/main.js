// Connects the panels and the buttons to the server.

import { drawCharts, forgetSamples, showCharts } from "./charts.js";
import { Connection, Refusal } from "./connection.js";
import { byId, menu, onChoice, setText } from "./dom.js";
import { showFaults } from "./faults.js";
import { showFloor } from "./floor.js";
import * as format from "./format.js";
import { dismissNotice, showNotice } from "./notice.js";
import { showOverview } from "./overview.js";
import { showServices } from "./services.js";
import { followTheme } from "./theme.js";
import { showTimeline } from "./timeline.js";

const UNAUTHORIZED = 401;
const CONFLICT = 409;
const DOUBLE_CLICK_MILLIS = 500;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const connection = new Connection(show, showLoss);
/** @type {Status | undefined} */
let latest;

/** @param {Status} status */
function show(status) {
  latest = status;
  setState("live", "Live");
  showOverview(status);
  showFloor(status);
  showFaults(status);
  showServices(status, move);
  showCharts(status);
  showTimeline(status);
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
    byId("token").focus();
  }
}

/**
 * Returns whether it was done.
 * @param {string} action
 * @param {object} fields
 * @param {(refusal: Refusal) => import("./notice.js").Remedy[]} [remedies] what to offer after a refusal
 */
async function perform(action, fields, remedies = () => []) {
  dismissNotice();
  main.setAttribute("aria-busy", "true");
  try {
    await connection.perform(action, fields);
    return true;
  } catch (cause) {
    if (cause instanceof Refusal) {
      const refused = cause.status === CONFLICT;
      showNotice(`${refused ? "Refused" : "Failed"}: ${cause.message}`, true, refused ? remedies(cause) : []);
    } else {
      showNotice("The server did not answer.", true);
    }
    return false;
  } finally {
    main.removeAttribute("aria-busy");
  }
}

/**
 * Until when each service's button ignores clicks. It changes its meaning under the pointer, so the second half of a
 * double click would undo the first.
 * @type {Map<string, number>}
 */
const deafUntil = new Map();

/** @param {Service} service */
async function move(service) {
  const clicked = performance.now();
  if (clicked >= (deafUntil.get(service.key) ?? 0)) {
    deafUntil.set(service.key, Infinity);
    const done = await (service.side === "fpga" ? perform("release", { service: service.key }) : juggle(service, []));
    deafUntil.set(service.key, done ? clicked + DOUBLE_CLICK_MILLIS : 0);
  }
}

/**
 * @param {Service} service
 * @param {string[]} evict
 * @returns {Promise<boolean>}
 */
function juggle(service, evict) {
  return perform("juggle", { service: service.key, evict }, ({ evictions }) => evictions.map((keys) => ({
    label: `Evict ${keys.map((key) => format.service(key, latest?.services ?? [])).join(" and ")}`,
    run: () => juggle(service, keys),
  })));
}

onChoice(menu("controller"), (name) => perform("controller", { name }));
onChoice(menu("focus"), (bundle) => perform("focus", { bundle: bundle || null }));
menu("fault").addEventListener("change", () => latest && showFaults(latest));
menu("span").addEventListener("change", () => latest && showTimeline(latest));

byId("faults").addEventListener("submit", (event) => {
  event.preventDefault();
  perform("fault", { fault: menu("fault").value, region: menu("fault-region").value || null });
});

byId("withdraw").addEventListener("click", async () => {
  if (await perform("fault", { fault: "clear" })) {
    showNotice("The faults that had yet to strike are withdrawn.", false);
  }
});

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
