// Figures as people read them.

export const NONE = "\u2013";

const WHOLE = new Intl.NumberFormat("en");
const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/**
 * @param {number} value in the first unit
 * @param {string[]} units each a thousand times the one before
 */
function scaled(value, units) {
  const rounded = Number(value.toPrecision(3));
  const step = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, Math.abs(rounded))) / 3));
  return `${ROUGH.format(rounded / 1000 ** step)}\u00a0${units[step]}`;
}

/** @param {number} value */
export const count = (value) => WHOLE.format(value);

/** @param {number} nanos */
export const duration = (nanos) => scaled(nanos, ["ns", "\u00b5s", "ms", "s"]);

/** @param {number} value */
export const bytes = (value) => scaled(value, ["B", "kB", "MB", "GB", "TB"]);

/** @param {number} value */
export const calls = (value) => scaled(value, ["calls", "k", "M", "G"]);

/** @param {number} joules */
export const energy = (joules) => scaled(joules * 1000, ["mJ", "J", "kJ", "MJ"]);

/** @param {number} ratio */
export const times = (ratio) => `${ROUGH.format(ratio)}\u00d7`;

/**
 * @param {number} part
 * @param {number} whole
 */
export const percent = (part, whole) => `${Math.round((100 * part) / Math.max(1, whole))}%`;

/**
 * @param {number} number
 * @param {string} noun
 */
export const some = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string | number} time */
export const timeOfDay = (time) => new Date(time).toLocaleTimeString("en-GB");

/**
 * A client in another process appears as a bundle with a prefix.
 * @param {string} name
 */
export const consumer = (name) => name.replace(/^process\.(.*)/, "$1 (another process)");

/**
 * A service's name, or its key if another service has that name too.
 * @param {string} key
 * @param {Service[]} services
 */
export function service(key, services) {
  const name = key.slice(key.indexOf("/") + 1);
  return services.filter((other) => other.name === name).length > 1 ? key : name;
}
