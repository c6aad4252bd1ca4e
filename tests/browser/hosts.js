// What serves the page to the tests: `quartobase serve` or a static host, as the Playwright project says.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { test as base } from "@playwright/test";

import { startStaticHost } from "./static-host.js";

export const BINARY =
  process.env.QUARTOBASE ?? fileURLToPath(new URL("../../target/debug/quartobase", import.meta.url));

/** For a server that cannot choose one itself. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function startServer(...flags) {
  const child = spawn(BINARY, ["serve", "--port", "0", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line");
  return { url: line.split(" ").at(-1), stop: () => (child.kill(), exit) };
}

export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use, { project }) => {
      const server = await (project.name === "site" ? startStaticHost() : startServer());
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
});
