// What each screen had on show. A browser tab has its own copy, so that tabs leave each other alone, and a new tab starts
// from the latest. States are kept as addresses, and are read with as little trust.

import { trustedState, writeAddress } from "./state.js";
import { read, write } from "./storage.js";
/** @import {State} from "./state.js" */

/** Storage belongs to an origin, which may have several copies of the site. */
const PREFIX = `quartobase ${new URL(".", location.href).pathname} `;

export class Store {
  /** False once the browser has refused to keep something. */
  isLasting = true;
  /** @type {Map<string, string>} */
  #memory = new Map();

  /** @param {string} name A view, or `settings`. @returns {State | null} */
  state(name) {
    return this.states(name).at(-1) ?? null;
  }

  /** @param {string} name */
  states(name) {
    return this.text(name)
      .split("\n")
      .flatMap((address) => trustedState(address) ?? []);
  }

  /** @param {string} name */
  text(name) {
    return this.#memory.get(name) ?? read("sessionStorage", PREFIX + name) ?? read("localStorage", PREFIX + name) ?? "";
  }

  /** @param {string} name @param {...State} states */
  keep(name, ...states) {
    this.keepText(name, states.map(writeAddress).join("\n"));
  }

  /** @param {string} name @param {string} text */
  keepText(name, text) {
    this.#memory.set(name, text);
    write("sessionStorage", PREFIX + name, text);
    this.isLasting = write("localStorage", PREFIX + name, text);
  }
}
