// The public API: a method for each op of the engine protocol. types.d.ts describes it.

import { Dispatcher } from "./dispatcher.js";

/** @import * as Api from "./types.js" */

/** @implements {Api.EngineError} */
export class EngineError extends Error {
  name = "EngineError";

  /** @param {{error: string, code: string, from?: Api.Notation}} refusal */
  constructor({ error, code, from }) {
    super(error);
    this.code = code;
    if (from) this.from = from;
  }
}

/** @param {import("./dispatcher.js").Host} host @returns {Pick<typeof Api.Engine, "load">} */
export function engineOn(host) {
  return class Engine {
    #dispatcher = new Dispatcher(host);
    /** @type {Api.RulesName | undefined} */
    #rules;

    /** @param {Api.LoadOptions} [options] */
    static async load(options) {
      const { rules, signal, ...others } = checked(options);
      const [unknown] = Object.keys(others);
      if (unknown) throw badRequest(`\`${unknown}\` is not read; the options of \`load\` are \`rules\` and \`signal\``);
      const engine = new Engine();
      engine.#rules = rules;
      try {
        // This starts the worker, and checks the rules.
        await engine.analyze("0123/..../..../....", { signal });
        return engine;
      } catch (error) {
        engine.close();
        throw error;
      }
    }

    /** @type {Api.Engine["analyze"]} */
    analyze(position, options) {
      return this.#ask({ op: "analyze", position }, options);
    }

    /** @type {Api.Engine["move"]} */
    move(position, options) {
      return this.#ask({ op: "move", position }, options);
    }

    /** @type {Api.Engine["review"]} */
    review(position, options) {
      return this.#ask({ op: "review", position }, options);
    }

    /** @type {Api.Engine["game"]} */
    game(position, options) {
      return this.#ask({ op: "game", position }, options);
    }

    /** @type {Api.Engine["prove"]} */
    prove(position, options) {
      return this.#ask({ op: "prove", position }, options);
    }

    /** @type {Api.Engine["traps"]} */
    traps(position, options) {
      return this.#ask({ op: "traps", position }, options);
    }

    /** @type {Api.Engine["puzzle"]} */
    puzzle(options) {
      return this.#ask({ op: "puzzle" }, options);
    }

    close() {
      this.#dispatcher.close();
    }

    /** @param {object} question @param {Api.LoadOptions} [options] */
    async #ask(question, options) {
      const { signal, rules, ...fields } = checked(options);
      const request = asJson({ ...fields, rules: rules ?? this.#rules, ...question });
      const reply = await this.#dispatcher.ask(request, signal ?? undefined);
      if (reply.error) throw new EngineError(reply);
      return reply;
    }
  };
}

/** @param {string} error */
function badRequest(error) {
  return new EngineError({ error, code: "bad_request" });
}

/** Anything else in their place, as in `move(position, "greedy")`, would be ignored. @param {Api.LoadOptions} [options] */
function checked(options) {
  if (Object.prototype.toString.call((options ??= {})) !== "[object Object]") {
    throw badRequest("the options must be an object, such as { rules, signal }");
  }
  if (options.signal && !options.signal.throwIfAborted) throw badRequest("`signal` must be an AbortSignal");
  return options;
}

/** A copy, so that the caller may change its board while the request waits. @param {object} request */
function asJson(request) {
  /** @param {string} name @param {any} value */
  const faithful = (name, value) => {
    // JSON would write these as null or leave them out, which means an empty square or a default.
    const isLost = typeof value === "number" ? !isFinite(value) : ["function", "symbol"].includes(typeof value);
    if (isLost) throw new TypeError(`\`${name}\` is ${typeof value === "number" ? value : `a ${typeof value}`}`);
    if (value?.throwIfAborted) throw new TypeError(`\`${name}\` is an AbortSignal, which goes in \`signal\``);
    return ArrayBuffer.isView(value) ? Array.from(/** @type {Int8Array} */ (value)) : value;
  };
  try {
    return JSON.parse(JSON.stringify(request, faithful));
  } catch (error) {
    throw badRequest(`the request is not JSON: ${/** @type {Error} */ (error).message}`);
  }
}
