// The slots with what is in each, and below them the regions that can cover them.

import { byId, child, setText, showAll } from "./dom.js";
import * as format from "./format.js";

/** @param {Status} status */
export function showFloor({ board, services }) {
  const slots = [...new Set(board.regions.flatMap((region) => region.slots))].sort((a, b) => a - b);
  const columns = (/** @type {number[]} */ covered) => `${slots.indexOf(covered[0]) + 1} / span ${covered.length}`;
  const tiles = slots.map((slot) => {
    const region = board.regions.find((each) => each.occupant !== null && each.slots.includes(slot));
    return { covered: region?.slots ?? [slot], region };
  });
  showAll(byId("slots"), "div", tiles, ({ covered }) => covered.join(), (tile, { covered, region }) => {
    const service = services.find((each) => region !== undefined && each.regions.includes(region.name));
    const speedup = service?.savings.speedup;
    tile.className = region ? "slot taken" : "slot";
    tile.style.gridColumn = columns(covered);
    setText(child(tile, 0, "small"), `slot ${covered.join("+")}`);
    tile.title = service ? format.service(service.key, services) : region?.occupant ?? "";
    setText(child(tile, 1, "strong"), tile.title || "free");
    const figure = service?.probation
      ? "on probation"
      : speedup ? `${format.times(speedup)} ${board.clock}` : "connected";
    setText(child(tile, 2, "small"), !region ? "\u00a0" : region.connected ? figure : "isolated");
  });
  showAll(byId("regions"), "div", board.regions, (region) => region.name, (bar, region) => {
    const occupied = format.percent(region.occupiedNanos, board.uptimeNanos);
    bar.className = "region";
    bar.style.gridColumn = columns(region.slots);
    bar.style.setProperty("--occupied", occupied);
    bar.title = `${region.name}: occupied ${occupied} of the time, ${format.some(region.juggles, "juggle")}`;
    setText(bar, `${region.name} \u00b7 ${occupied}`);
  });
  setText(byId("floor-note"), slots.length > 0 ? `Bars show each region's occupancy, ${board.clock}.` : "");
  byId("no-floor").hidden = slots.length > 0;
}
