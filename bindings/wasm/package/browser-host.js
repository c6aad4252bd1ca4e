// Files and workers in a browser.

import { MODULE } from "./files.js";

/** @type {import("./download.js").Read} */
export async function fetchFile({ url, integrity }, { signal, isRetry }) {
  try {
    // The browser's own cache may hold a damaged copy.
    return await (await fetch(url, { integrity, signal, cache: isRetry ? "reload" : "default" })).arrayBuffer();
  } catch (error) {
    const cause = new Error(`${url} is out of reach, missing or damaged`, { cause: error });
    throw new Error("The engine could not be downloaded. Check your connection.", { cause });
  }
}

/** @type {import("./lane.js").StartThread} */
export function startThread(receive) {
  // Bundlers look for a worker in just this form.
  const worker =
    MODULE.url.origin === location.origin
      ? new Worker(new URL("./assets/worker.js", import.meta.url), { type: "module" })
      : new Worker(localScript(), { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive({ failure: "The engine could not start. Check your connection, or reload the page." });
  };
  return worker;
}

/** @type {string | undefined} */
let script;

/** A worker must start from the page's origin, but may then import from another, such as a CDN. */
function localScript() {
  const text = `import ${JSON.stringify(new URL("./assets/worker.js", import.meta.url))};`;
  return (script ??= URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
}
