// The running site. Calls take turns, and what one has written is on the disk before it returns.

import * as clock from "./clock.js";
import * as disk from "./disk.js";
import { resume } from "./python.js";

export class NotSaved extends Error {}

export class Site {
  constructor(release, runtime) {
    Object.assign(this, { release, runtime, running: null, queue: Promise.resolve() });
  }

  // If `mayGoUnsaved`, the result is given even when the disk is full, and its writes wait.
  call(name, values = [], { body, mayGoUnsaved } = {}) {
    const turn = this.queue.then(() => this.run(name, values, body, mayGoUnsaved));
    this.queue = turn.catch(() => {});
    return turn;
  }

  async run(name, values, body, mayGoUnsaved) {
    const { python, save } = this.running ?? (await this.start());
    // Whatever fails from here on, memory may be ahead of the disk, and is read from it again.
    this.running = null;
    const result = python.call(name, values, body);
    await save({ clock: clock.notes() }).catch((error) => {
      if (!mayGoUnsaved || error.name !== "QuotaExceededError") throw new NotSaved(error.name);
    });
    this.running = { python, save };
    this.hasStarted = true;
    return result;
  }

  stop() {
    this.queue = new Promise(() => {});
  }

  async start() {
    const [python, kept] = await Promise.all([resume(this.release, this.runtime), disk.read()]);
    clock.restore(kept.head?.clock);
    const save = disk.attach(python, kept);
    python.call("start", [this.release.id]);
    return { python, save };
  }
}
