// The table of services.

import { byId, child, onChoice, setOptions, setText, showAll } from "./dom.js";
import * as format from "./format.js";

/** A smallest call this large means that the service is on trial. */
const NO_CALLS = 2 ** 62;
const CALLERS_SHOWN = 3;

/** @param {Service} service */
const callsOf = (service) => service.sides.java.count + service.sides.fpga.count;

/**
 * @param {Status} status
 * @param {(service: Service, button: HTMLElement) => void} move
 * @param {(key: string, regions: string) => void} spread
 */
export function showServices({ board, services }, move, spread) {
  const slots = new Set(board.regions.flatMap((region) => region.slots)).size;
  const most = Math.min(slots, board.regions.length);
  byId("service-table").hidden = services.length === 0;
  byId("no-services").hidden = services.length > 0;
  // Those that have been called come first. So a row moves once, and not from under the pointer at a click.
  const sorted = [...services].sort((a, b) => Number(callsOf(b) > 0) - Number(callsOf(a) > 0));
  showAll(byId("services"), "tr", sorted, (service) => service.key, (row, service) => {
    row.classList.toggle("idle", callsOf(service) === 0);
    const heading = child(row, 0, "th");
    heading.setAttribute("scope", "row");
    const name = format.service(service.key, services);
    setText(child(heading, 0, "span"), name);
    setText(child(heading, 1, "small"), notes(service).join(", "));
    setText(child(heading, 2, "small"), standing(service));
    child(heading, 2, "small").className = service.keptOut === null ? "" : "bad";
    setText(child(heading, 3, "small"), callers(service));
    heading.title = service.lastFault ? `Last fault: ${service.lastFault}` : "";

    const place = child(row, 1, "td");
    const side = child(place, 0, "span");
    side.className = `side ${service.side}`;
    const outside = service.hardwareOnly ? "nowhere" : "Java";
    setText(side, service.side === "fpga" ? `FPGA ${service.regions.join(", ")}` : outside);
    showRegionCount(place, service, name, most, spread);

    const cells = figures(service, board.clock);
    cells.forEach(([label, text], index) => {
      const cell = child(row, 2 + index, "td");
      cell.dataset.label = label;
      setText(cell, text);
    });

    const button = child(child(row, 2 + cells.length, "td"), 0, "button");
    const verb = service.side === "fpga" ? "Release" : "Juggle";
    setText(button, verb);
    button.className = service.side === "fpga" ? "" : "primary";
    button.setAttribute("aria-label", `${verb} ${name}`);
    button.onclick = () => move(service, button);
  });
}

/**
 * @param {HTMLElement} cell
 * @param {Service} service
 * @param {string} name
 * @param {number} most
 * @param {(key: string, regions: string) => void} spread
 */
function showRegionCount(cell, service, name, most, spread) {
  let select = cell.querySelector("select");
  if (service.side !== "fpga" || most < 2) {
    select?.remove();
    return;
  }
  if (select === null) {
    select = cell.appendChild(document.createElement("select"));
    onChoice(select, (count) => spread(service.key, count));
  }
  select.setAttribute("aria-label", `Regions of ${name}`);
  const counts = Array.from({ length: most }, (_, index) => [`${index + 1}`, format.some(index + 1, "region")]);
  setOptions(select, counts, `${service.regions.length}`);
}

/** @param {Service} service */
function notes(service) {
  const trial = service.smallestCall >= NO_CALLS;
  return [
    service.hardwareOnly && "hardware only",
    service.pinned && "pinned until released",
    trial && "on trial",
    service.verified && "every call on both sides",
    !trial && service.smallestCall > 1 && `under ${format.bytes(service.smallestCall)} in Java`,
    service.faults > 0 && format.some(service.faults, "fault"),
    service.fallbacks > 0 && format.some(service.fallbacks, "fallback"),
    service.holdNanos > 0 && `held for ${format.duration(service.holdNanos)}`,
  ].filter(Boolean);
}

/** @param {Service} service */
function standing({ keptOut, probation }) {
  if (keptOut !== null) {
    return `kept out of hardware until its bitstream is replaced, as ${keptOut}`;
  }
  return probation === null
    ? ""
    : `on probation, ${Math.floor(100 * probation.done)}% done: calls run on both sides, and get Java's result`;
}

/** @param {Service} service */
function callers({ calls }) {
  const names = [...new Set(calls.map(({ consumer }) => format.consumer(consumer)))];
  const more = names.length > CALLERS_SHOWN ? ` and ${names.length - CALLERS_SHOWN} more` : "";
  return names.length === 0 ? "" : `called by ${names.slice(0, CALLERS_SHOWN).join(", ")}${more}`;
}

/**
 * @param {Service} service
 * @param {string} clock
 */
function figures({ savings, sides, breakEven }, clock) {
  const noBreakEven = savings.speedup === null ? format.NONE : "none";
  return [
    [`Speed-up, ${clock}`, savings.speedup === null ? format.NONE : format.times(savings.speedup)],
    [`Break-even, ${clock}`, breakEven === null ? noBreakEven : format.bytes(breakEven)],
    [`Time saved, ${clock}`, savings.reconfigurationNanos ? format.duration(savings.timeSavedNanos) : format.NONE],
    ["Calls, Java / FPGA", `${format.count(sides.java.count)} / ${format.count(sides.fpga.count)}`],
    ["Java p50 / p99, measured", percentiles(sides.java)],
    [`FPGA p50 / p99, ${clock}`, percentiles(sides.fpga)],
  ];
}

/** @param {SideStatistics} side */
function percentiles({ latency: { p50Nanos, p99Nanos } }) {
  return p99Nanos === 0 ? format.NONE : `${format.duration(p50Nanos)} / ${format.duration(p99Nanos)}`;
}
