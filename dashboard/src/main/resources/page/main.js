// Connects the panels and the buttons to the server.

import { drawCharts, forgetSamples, showCharts } from "./charts.js";
import { Connection, Refusal } from "./connection.js";
import { byId, menu, setText } from "./dom.js";
import { showFloor } from "./floor.js";
import { dismissNotice, showNotice } from "./notice.js";
import { showOverview } from "./overview.js";
import { showServices } from "./services.js";
import { followTheme } from "./theme.js";
import { showTimeline } from "./timeline.js";

const UNAUTHORIZED = 401;
const CONFLICT = 409;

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
 * @param {() => import("./notice.js").Remedy[]} [remedies] what to offer after a refusal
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
      showNotice(`${refused ? "Refused" : "Failed"}: ${cause.message}`, true, refused ? remedies() : []);
    } else {
      showNotice("The server did not answer.", true);
    }
    return false;
  } finally {
    main.removeAttribute("aria-busy");
  }
}

/** @param {Service} service */
function move(service) {
  if (service.side === "fpga") {
    perform("release", { service: service.key });
  } else {
    juggle(service, []);
  }
}

/**
 * A refusal offers to evict one more service, as a large core may need two to go.
 * @param {Service} service
 * @param {string[]} evict
 */
function juggle(service, evict) {
  perform("juggle", { service: service.key, evict }, () => (latest?.services ?? [])
    .filter((other) => service.holdNanos === 0 && other.side === "fpga" && !evict.includes(other.key))
    .map((other) => ({
      label: `${evict.length > 0 ? "Also evict" : "Evict"} ${other.name}`,
      run: () => juggle(service, [...evict, other.key]),
    })));
}

menu("controller").addEventListener("change", () => perform("controller", { name: menu("controller").value }));
menu("focus").addEventListener("change", () => perform("focus", { bundle: menu("focus").value || null }));
menu("span").addEventListener("change", () => latest && showTimeline(latest));

byId("faults").addEventListener("submit", async (event) => {
  event.preventDefault();
  const fault = menu("fault").value;
  if (await perform("fault", { fault, region: menu("fault-region").value || null })) {
    showNotice(`${fault} will strike once, at the first chance.`, false);
  }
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

followTheme(drawCharts);
connection.keepPolling();
