// What was in each region when, and the events behind that.

import { byId, child, menu, setText, showAll } from "./dom.js";
import * as format from "./format.js";

const EVENTS_SHOWN = 40;
const REFUSALS_SHOWN = 3;

/** @typedef {{key: string, label: string, from: number, to: number, kind: "stay" | "mark" | "forgotten"}} Piece */

/** @param {JuggleEvent} event */
const isFault = (event) => event.kind === "fault" || event.kind === "failed";

/** @param {Status} status */
export function showTimeline(status) {
  const { board, services, time } = status;
  const history = status.history.map((event) => ({ ...event, service: format.service(event.serviceKey, services) }));
  const end = Date.parse(time);
  const start = end - 1000 * Number(menu("span").value);
  const place = (/** @type {number} */ moment) => (100 * (Math.max(start, moment) - start)) / (end - start);
  const forgottenUntil = status.forgottenUntil === null ? -Infinity : Date.parse(status.forgottenUntil);
  /** @type {Piece} */
  const forgotten = { key: "forgotten", label: "", from: start, to: forgottenUntil, kind: "forgotten" };
  byId("forgotten").hidden = forgottenUntil < start;
  setText(byId("forgotten"), forgottenUntil < start
    ? ""
    : `Only the latest events are kept, so some before ${format.timeOfDay(forgottenUntil)} are missing.`);
  showAll(byId("lanes"), "div", board.regions, (region) => region.name, (lane, region) => {
    lane.className = "lane";
    setText(child(lane, 0, "span"), region.name);
    const track = child(lane, 1, "div");
    track.className = "track";
    const stayer = services.find((service) => service.regions.includes(region.name));
    const visible = [forgotten, ...pieces(region, stayer, history, end)].filter((piece) => piece.to >= start);
    showAll(track, "div", visible, (piece) => piece.key, (element, { label, from, to, kind }) => {
      element.className = kind;
      element.title = label;
      element.style.left = `${place(from)}%`;
      element.style.width = kind === "mark" ? "" : `${place(to) - place(from)}%`;
      setText(element, place(to) - place(from) > 6 ? label : "");
    });
  });
  setText(byId("timeline-start"), format.timeOfDay(start));
  setText(byId("timeline-end"), format.timeOfDay(end));
  showEvents(history);
}

/**
 * A stay begins only at its juggle, which the history keeps for as long as the stay lasts or its end is there.
 * @param {Region} region
 * @param {Service | undefined} stayer
 * @param {JuggleEvent[]} history
 * @param {number} now
 */
function pieces(region, stayer, history, now) {
  /** @type {Piece[]} */
  const found = [];
  /** @type {Map<string, Piece>} */
  const begun = new Map();
  for (const event of history.filter((each) => each.region === region.name)) {
    const at = Date.parse(event.time);
    const stay = begun.get(event.serviceKey);
    if (event.kind === "juggled") {
      begun.set(event.serviceKey, { key: `${event.sequence}`, label: event.service, from: at, to: now, kind: "stay" });
    } else if (stay && (event.kind === "released" || event.kind === "fault")) {
      found.push({ ...stay, to: at });
      begun.delete(event.serviceKey);
    }
    if (isFault(event)) {
      const label = `${event.service}: ${event.detail}`;
      found.push({ key: `${event.sequence}`, label, from: at, to: at, kind: "mark" });
    }
  }
  return found.concat((stayer && begun.get(stayer.key)) ?? []);
}

/** @param {JuggleEvent[]} history */
function showEvents(history) {
  const moves = history.filter(({ kind }) => !["added", "removed", "refused"].includes(kind)).slice(-EVENTS_SHOWN);
  const refusals = history.filter(({ kind }) => kind === "refused").slice(-REFUSALS_SHOWN);
  const events = [...moves, ...refusals].sort((a, b) => b.sequence - a.sequence);
  byId("no-events").hidden = events.length > 0;
  showAll(byId("events"), "li", events, (event) => event.time + event.sequence, (item, event) => {
    setText(child(item, 0, "time"), format.timeOfDay(event.time));
    const text = child(item, 1, "div");
    setText(child(text, 0, "span"), headline(event));
    child(text, 0, "span").className = isFault(event) ? "bad" : "";
    setText(child(text, 1, "small"), event.detail);
    const steps = Object.entries(event.steps).map(([step, nanos]) => `${step}\u00a0${format.duration(nanos)}`);
    setText(child(text, 2, "small"), steps.join(", "));
  });
}

/** @param {JuggleEvent} event */
function headline({ kind, service, region, durationNanos }) {
  switch (kind) {
    case "juggled":
      return `${service} went to ${region} in ${format.duration(durationNanos)}`;
    case "released":
      return `${service} left ${region}`;
    case "fault":
      return `${service} left ${region} after a fault`;
    case "failed":
      return `${service} failed to go to ${region}`;
    default:
      return `${service}: ${kind}`;
  }
}
