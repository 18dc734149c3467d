// Sends the user's actions, and says what became of each.

import { ACTION_MILLIS, Refusal } from "./connection.js";
import { dismissNotice, showNotice, showUntilLive } from "./notice.js";

const CONFLICT = 409;
const TOO_LATE = 412;
const UNNOTICED_MILLIS = 700;

/**
 * Returns the server's answer if it was done.
 * @param {import("./connection.js").Connection} connection
 * @param {string} action
 * @param {object} fields
 * @param {(refusal: Refusal) => import("./notice.js").Remedy[]} [remedies] what to offer after a refusal
 * @returns {Promise<Status | undefined>}
 */
export async function send(connection, action, fields, remedies = () => []) {
  dismissNotice();
  if (document.body.dataset.state !== "live") {
    showUntilLive("Not sent, as the page is not live.");
    return undefined;
  }
  let withdrawWaiting = () => {};
  const timers = [
    setTimeout(() => (withdrawWaiting = showNotice("Waiting for the server.", "waiting")), UNNOTICED_MILLIS),
    setTimeout(() => (withdrawWaiting = showNotice(
      "No answer yet. Unless the server has begun this action, it will not carry it out.", "waiting")), ACTION_MILLIS),
  ];
  try {
    return await connection.perform(action, fields);
  } catch (cause) {
    if (cause instanceof Refusal) {
      const refused = cause.status === CONFLICT || cause.status === TOO_LATE;
      showNotice(`${refused ? "Refused" : "Failed"}: ${cause.message}`, "refusal", refused ? remedies(cause) : []);
    } else {
      showUntilLive("The server did not answer. The page will show whether the action was carried out.");
    }
    return undefined;
  } finally {
    timers.forEach(clearTimeout);
    withdrawWaiting();
  }
}
