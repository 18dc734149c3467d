// Throughput and latency of one service by side, from the differences between one status and the next.

import { byId, menu, setOptions, setText } from "./dom.js";
import * as format from "./format.js";

const SECONDS_SHOWN = 60;
const SHORTEST_STEP_SECONDS = 0.5;
const HEIGHT = 170;
const SIDES = /** @type {Side[]} */ (["java", "fpga"]);

/** @typedef {{count: number, bytes: number, nanos: number}} Work */
/** @typedef {{seconds: number, services: Map<string, Record<Side, SideStatistics>>}} Sample */

/** @type {Sample[]} */
let samples = [];
/** @type {Service[]} */
let services = [];
let chosenByUser = false;
let inBytes = true;

/** @param {string} name */
const colour = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/**
 * The scale is logarithmic, as the sides can be a hundred times apart.
 * @param {string} id
 * @param {(value: number) => string} label
 */
function chart(id, label) {
  const axis = { stroke: colour("muted"), grid: { stroke: colour("line"), width: 1 }, ticks: { show: false } };
  const isDecade = (/** @type {number} */ value) => Math.abs(Math.log10(value) - Math.round(Math.log10(value))) < 1e-9;
  const plot = new uPlot({
    width: 300,
    height: HEIGHT,
    cursor: { y: false, drag: { x: false, y: false } },
    legend: { markers: { show: false } },
    scales: {
      x: { range: (_plot, _least, most) => [most - SECONDS_SHOWN, most] },
      y: { distr: 3, range: (_plot, least, most) => uPlot.rangeLog(least || 1, most || 10, 10, true) },
    },
    axes: [
      { ...axis, size: 26, space: 90, values: (_plot, ticks) => ticks.map((tick) => format.timeOfDay(tick * 1000)) },
      {
        ...axis,
        size: 76,
        filter: (_plot, ticks) => ticks.map((tick) => (isDecade(tick) ? tick : null)),
        grid: { ...axis.grid, filter: (_plot, ticks) => ticks.map((tick) => (isDecade(tick) ? tick : null)) },
        values: (_plot, ticks) => ticks.map((tick) => (tick === null ? "" : label(tick))),
      },
    ],
    series: [
      { label: "At", value: (self, seconds) => format.timeOfDay(1000 * (seconds ?? latest(self, 0) ?? 0)) },
      ...SIDES.map((side, index) => ({
        label: side === "java" ? "Java" : "FPGA",
        stroke: colour(side),
        width: 2,
        points: { show: true, size: 4, fill: colour(side) },
        value: (/** @type {uPlot} */ self, /** @type {number | null} */ pointed) => {
          const value = typeof self.cursor.idx === "number" ? pointed : latest(self, index + 1);
          return value ? label(value) : format.NONE;
        },
      })),
    ],
  }, [[], [], []], byId(id));
  new ResizeObserver(() => plot.setSize({ width: byId(id).clientWidth || 300, height: HEIGHT })).observe(byId(id));
  return plot;
}

/**
 * @param {uPlot} plot
 * @param {number} series
 */
function latest(plot, series) {
  const values = plot.data?.[series] ?? [];
  return values[values.length - 1];
}

const throughput = chart("throughput", (value) => `${inBytes ? format.bytes(value) : format.calls(value)}/s`);
const latency = chart("latency", format.duration);

menu("charted").addEventListener("change", () => {
  chosenByUser = true;
  drawCharts();
});

/** @param {Status} status */
export function showCharts(status) {
  const seconds = Date.parse(status.time) / 1000;
  services = status.services;
  samples = samples.filter((sample) => sample.seconds >= seconds - SECONDS_SHOWN - 2 && sample.seconds <= seconds);
  if (samples.length === 0 || seconds - samples[samples.length - 1].seconds >= SHORTEST_STEP_SECONDS) {
    samples.push({ seconds, services: new Map(services.map(({ key, sides }) => [key, sides])) });
  }
  chosenByUser &&= services.some(({ key }) => key === menu("charted").value);
  setOptions(menu("charted"), services.map(({ key }) => [key, format.service(key, services)]));
  byId("charted-label").hidden = services.length === 0;
  if (!chosenByUser && !isBusy(menu("charted").value)) {
    const time = (/** @type {Service} */ { sides }) => sides.java.timeNanos + sides.fpga.timeNanos;
    const busiest = services.filter(({ key }) => isBusy(key)).sort((a, b) => time(b) - time(a));
    menu("charted").value = busiest[0]?.key ?? menu("charted").value;
  }
  drawCharts();
}

/** A server that comes back may have started its counts again. */
export function forgetSamples() {
  samples = [];
}

/**
 * What each sample adds to the one before, or null where nothing was timed.
 * @param {string} key
 * @param {Side} side
 * @returns {(Work | null)[]}
 */
function work(key, side) {
  return samples.slice(1).map((sample, index) => {
    const before = samples[index].services.get(key)?.[side];
    const now = sample.services.get(key)?.[side];
    return before && now && now.count > before.count && now.timeNanos > before.timeNanos
      ? { count: now.count - before.count, bytes: now.bytes - before.bytes, nanos: now.timeNanos - before.timeNanos }
      : null;
  });
}

/** @param {string} key */
function isBusy(key) {
  return SIDES.some((side) => work(key, side).some(Boolean));
}

export function drawCharts() {
  const key = menu("charted").value;
  const busy = isBusy(key);
  byId("charts").hidden = !busy;
  byId("no-calls").hidden = busy;
  const name = chosenByUser ? format.service(key, services) : undefined;
  setText(byId("no-calls"),
    services.length === 0 ? "There is no service to chart." : `Waiting for calls${name ? ` of ${name}` : ""}.`);
  if (busy) {
    const bySide = SIDES.map((side) => work(key, side));
    inBytes = bySide.flat().some((step) => step && step.bytes > 0);
    const data = (/** @type {(step: Work) => number} */ figure) => /** @type {uPlot.AlignedData} */ ([
      samples.slice(1).map((sample) => sample.seconds),
      ...bySide.map((steps) => steps.map((step) => (step && figure(step)) || null)),
    ]);
    throughput.setData(data((step) => (1e9 * (inBytes ? step.bytes : step.count)) / step.nanos));
    latency.setData(data((step) => step.nanos / step.count));
  }
}
