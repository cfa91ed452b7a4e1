import { framesIn, getHTML } from "./frames.js";

const windowsKept = 12;

// Frames fetches a replay one window at a time, and keeps the latest few.
export class Frames {
  removals = 0; // Part of each window's address, so that no cache has one with words since removed.
  #windows = new Map();

  constructor(id, size, recent) {
    Object.assign(this, { id, size, recent });
  }

  // at returns the frame that holds a step, with the entries that led to it.
  async at(step) {
    const after = step - 1 - ((step - 1) % this.size);
    const holds = (frame) => frame.first <= step && step <= frame.last;
    let frames = await this.#window(after);
    if (!frames.some(holds)) {
      this.#windows.delete(after); // The game has gone on since it was fetched.
      frames = await this.#window(after);
    }
    const index = frames.findIndex(holds);
    if (index < 0) throw new Error(`there is no step ${step}`);
    const recent = frames.slice(0, index + 1).slice(-this.recent);
    return { ...frames[index], entries: recent.flatMap((frame) => frame.entries) };
  }

  forget() {
    this.#windows.clear();
  }

  #window(after) {
    if (!this.#windows.has(after)) {
      const frames = getHTML(`/sessions/${this.id}/frames?after=${after}${this.removals ? `&removals=${this.removals}` : ""}`).then(framesIn);
      frames.catch(() => this.#windows.delete(after));
      this.#windows.set(after, frames);
      if (this.#windows.size > windowsKept) this.#windows.delete(this.#windows.keys().next().value);
    }
    return this.#windows.get(after);
  }
}
