// Carries Python's messages to the server and its replies back, and chooses when.

import * as clock from "./clock.js";
import { isOurs } from "./network.js";

const ADDRESS = "/phone/sync/";
const AFTER_A_CHANGE_MS = 2000;
// Between syncs that nobody waits for, so that a round is not sent again at every move.
const REST_MS = 15000;
const LONGEST_REST_MS = 240000;
const LOOK_EVERY_MS = 300000;
const LOOK_WHILE_BROWSING_MS = 30000;
const PATIENCE_MS = 20000;

export class Sync {
  constructor(site, report) {
    Object.assign(this, { site, report, language: "fa", failures: 0, endedAt: -Infinity, lookedAt: -Infinity });
    this.latest = Promise.resolve();
  }

  // Says whether all was sent. With `looks`, it also asks what has changed on the server.
  now(looks) {
    clearTimeout(this.timer);
    this.timer = null;
    if (looks) this.lookedAt = -Infinity;
    if (!this.next) this.latest = this.next = this.latest.then(() => this.run());
    return this.next;
  }

  soon() {
    const rest = Math.min(REST_MS * 2 ** Math.max(this.failures - 1, 0), LONGEST_REST_MS);
    const wait = Math.max(AFTER_A_CHANGE_MS, this.endedAt + rest - performance.now());
    if (!this.timer) this.timer = setTimeout(() => this.now(), wait);
  }

  // Whoever goes from page to page may be looking for something that they did elsewhere.
  notePage(language) {
    this.language = language;
    if (performance.now() - this.lookedAt > LOOK_WHILE_BROWSING_MS) this.lookedAt = -Infinity;
  }

  get isDue() {
    return performance.now() - this.lookedAt > LOOK_EVERY_MS;
  }

  async run() {
    this.next = null;
    const looks = this.isDue;
    if (looks) this.lookedAt = performance.now();
    const isDone = await this.exchange(looks).then(() => true, () => false);
    this.failures = isDone ? 0 : this.failures + 1;
    if (!isDone) this.soon();
    await this.report();
    return isDone;
  }

  async exchange(looks) {
    for (let goesOn = true; goesOn; looks = false) {
      const pages = (await clients.matchAll()).map(({ url }) => url);
      const [body] = await this.site.call("next_message", [pages, looks]);
      if (!body) return;
      const reply = await this.send(body).finally(() => (this.endedAt = performance.now()));
      clock.setTo(reply.now);
      [goesOn] = await this.site.call("take_reply", [reply]);
    }
  }

  async send(body) {
    const response = await fetch(`${ADDRESS}?language=${this.language}`, {
      method: "POST",
      body,
      headers: { "Content-Type": "application/json" },
      // A large message gets time to go at 5 KB a second.
      signal: AbortSignal.timeout(Math.round(PATIENCE_MS + body.length / 5)),
    });
    if (!response.ok || !isOurs(response)) throw new Error(`The sync was answered with ${response.status}`);
    return response.json();
  }
}
