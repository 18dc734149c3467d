// Polls the server, for as long as it takes to come back, and sends it actions.

const POLL_MILLIS = 1000;
const PATIENCE_MILLIS = 5000;
/** The server drops an action that it cannot begin within this time. */
export const ACTION_MILLIS = 5000;
/** One that it has begun may wait two minutes for the board. */
const ANSWER_MILLIS = 150_000;
/** No token is longer than this. A far longer header would be refused before the dashboard saw it. */
const LONGEST_TOKEN = 512;

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} reason
   * @param {string[][]} [evictions] the sets of services whose eviction would make room
   */
  constructor(status, reason, evictions = []) {
    super(reason);
    this.status = status;
    this.evictions = evictions;
  }
}

export class Connection {
  /**
   * @param {(status: Status) => void} onStatus
   * @param {(cause: unknown) => void} onLoss
   */
  constructor(onStatus, onLoss) {
    this.onStatus = onStatus;
    this.onLoss = onLoss;
    this.actionsDone = 0;
    /** What to add to performance.now() for the server's time. It errs on the early side. */
    this.clockOffset = 0;
  }

  get token() {
    return sessionStorage.getItem("juggle.token") ?? "";
  }

  set token(token) {
    sessionStorage.setItem("juggle.token", token.slice(0, LONGEST_TOKEN + 1));
  }

  async keepPolling() {
    for (;;) {
      await this.poll();
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLIS));
    }
  }

  async poll() {
    const actionsBefore = this.actionsDone;
    try {
      const status = await this.request("status", {}, PATIENCE_MILLIS);
      // An answer that an action has overtaken would undo it on the screen.
      if (actionsBefore === this.actionsDone) {
        this.onStatus(status);
      }
    } catch (cause) {
      this.onLoss(cause);
    }
  }

  /**
   * @param {string} action
   * @param {object} fields
   */
  async perform(action, fields) {
    const deadline = new Date(performance.now() + this.clockOffset + ACTION_MILLIS);
    const body = JSON.stringify({ ...fields, deadline });
    const status = await this.request(action, { method: "POST", body }, ANSWER_MILLIS);
    this.actionsDone++;
    this.onStatus(status);
    return status;
  }

  /**
   * @param {string} name
   * @param {RequestInit} options
   * @param {number} patienceMillis
   * @returns {Promise<Status>}
   */
  async request(name, options, patienceMillis) {
    const headers = new Headers(options.body ? { "Content-Type": "application/json" } : {});
    if (this.token) {
      headers.set("Authorization", `Bearer ${this.token.replace(/[^!-~]/g, "?")}`);
    }
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), patienceMillis);
    try {
      return await this.read(await fetch(`api/${name}`, { ...options, headers, signal: patience.signal }));
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * @param {Response} response
   * @returns {Promise<Status>}
   */
  async read(response) {
    // A proxy, or the server itself, may refuse in HTML.
    const answer = await (response.ok ? response.json() : response.json().catch(() => ({})));
    if (!response.ok) {
      throw new Refusal(response.status, answer.error ?? `HTTP status ${response.status}`, answer.evictions);
    }
    this.clockOffset = Date.parse(answer.time) - performance.now();
    return answer;
  }
}
