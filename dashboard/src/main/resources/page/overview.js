// The totals, the problems, and the controller with its reasons.

import { byId, child, menu, setOptions, setText, showAll } from "./dom.js";
import * as format from "./format.js";

const DECISIONS_SHOWN = 40;

/** @param {Status} status */
export function showOverview(status) {
  const { board, controller } = status;
  setText(byId("board"), board.clock === "modelled"
    ? `Board ${board.name}, simulated: hardware times are modelled at 100 MHz`
    : `Board ${board.name}`);
  document.querySelectorAll("[data-clock]").forEach((label) => setText(label, board.clock));
  const problems = [board.problem, controller.problem, ...status.problems].flatMap((problem) => problem ?? []);
  showAll(byId("problems"), "li", problems, (problem) => problem, setText);
  showTotals(status);
  showController(status);
}

/** @param {Status} status */
function showTotals({ board, services }) {
  const sum = (/** @type {(service: Service) => number} */ figure) =>
    services.reduce((total, service) => total + figure(service), 0);
  const inHardware = sum((service) => service.sides.fpga.count);
  const all = inHardware + sum((service) => service.sides.java.count);
  total("placed", `${sum((service) => Number(service.side === "fpga"))} of ${services.length}`,
    `services, with ${format.some(sum((service) => service.faults), "fault")}` +
    ` and ${format.some(sum((service) => service.failedJuggles), "failed juggle")} so far`);
  total("share", all === 0 ? format.NONE : format.percent(inHardware, all),
    all === 0 ? "no calls yet" : `of ${format.some(all, "call")}, counted`);
  const reconfiguration = sum((service) => service.savings.reconfigurationNanos);
  const saved = sum((service) => service.savings.timeSavedNanos);
  total("saved", reconfiguration === 0 ? format.NONE : format.duration(saved),
    `${board.clock}, net of ${reconfiguration === 0 ? "" : format.duration(reconfiguration)} reconfiguring`);
  total("energy",
    board.joules === null || reconfiguration === 0
      ? format.NONE
      : format.energy(sum((service) => service.savings.joulesSaved ?? 0)),
    board.joules === null
      ? "the board gives no power figures"
      : board.joulesMeasured
        ? `an estimate; the board has drawn ${format.energy(board.joules)}, measured`
        : "an estimate, from the board's power figures");
}

/**
 * @param {string} id
 * @param {string} figure
 * @param {string} note
 */
function total(id, figure, note) {
  setText(byId(id), figure);
  setText(byId(`${id}-note`), note);
}

/** @param {Status} status */
function showController({ controller, services }) {
  const names = [...controller.available, controller.name];
  setOptions(menu("controller"), names.map((name) => [name, name]), controller.name);
  const applications = services.flatMap((service) => service.consumers).concat(controller.focus ?? []);
  applications.sort((a, b) => a.id - b.id);
  setOptions(
    menu("focus"),
    [["", "none"], ...applications.map(({ id, name }) => [String(id), format.consumer(name)])],
    String(controller.focus?.id ?? ""));

  const decisions = controller.decisions.slice(-DECISIONS_SHOWN).reverse();
  showAll(byId("decisions"), "li", decisions, ({ time, sentence }) => time + sentence, (item, decision) => {
    setText(child(item, 0, "time"), format.timeOfDay(decision.time));
    const by = decision.controller === controller.name ? "" : ` (${decision.controller})`;
    setText(child(item, 1, "span"), decision.sentence + by);
  });
  byId("no-decisions").hidden = decisions.length > 0;
  setText(byId("no-decisions"), controller.name === "manual"
    ? "Under manual, services move only when you say so."
    : `${controller.name} has had nothing to decide yet.`);
}
