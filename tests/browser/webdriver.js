// The system's Firefox or WebKit, through WebDriver. Playwright drives only builds of its own of those two.

import { spawn } from "node:child_process";

import { expect } from "@playwright/test";

import { freePort } from "./hosts.js";

const DRIVERS = {
  firefox: { program: "geckodriver", flags: ["--websocket-port=0"], "moz:firefoxOptions": { args: ["-headless"] } },
  webkit: { program: "WebKitWebDriver", flags: [] },
};

/** Calls `use` with a new browser, and then ends it. */
export async function withBrowser(name, use) {
  const [{ program, flags, ...alwaysMatch }, port] = [DRIVERS[name], await freePort()];
  const driver = spawn(program, ["--host=127.0.0.1", `--port=${port}`, ...flags], { stdio: "ignore" });
  let address = `http://127.0.0.1:${port}`;
  const send = async (method, path, body) => {
    const request = { method, body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    const { value } = await (await fetch(address + path, request)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => send("GET", "/status")).toPass({ timeout: 60_000 });
    const { sessionId, capabilities } = await send("POST", "/session", { capabilities: { alwaysMatch } });
    address += `/session/${sessionId}`;
    await send("POST", "/window/rect", { width: 1280, height: 940 });
    await use({
      version: capabilities.browserVersion,
      goto: (url) => send("POST", "/url", { url }),
      evaluate: (work, ...args) => send("POST", "/execute/sync", { script: `return (${work})(...arguments)`, args }),
      async click(selector) {
        const element = await send("POST", "/element", { using: "css selector", value: selector });
        await send("POST", `/element/${Object.values(element)[0]}/click`, {});
      },
      screenshot: async () => Buffer.from(await send("GET", "/screenshot"), "base64"),
    });
  } finally {
    await send("DELETE", "").catch(() => {});
    driver.kill();
  }
}
