import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { expect, test } from "@playwright/test";

import { freePort, startServer } from "./hosts.js";
import { playFirstMove } from "./site-support.js";
import { startStaticHost } from "./static-host.js";

/** The manual's own lines. */
const LOCATION = /```nginx\n(.*?)```/s.exec(readFileSync(new URL("../../docs/server.md", import.meta.url), "utf8"))[1];

async function startNginx(port, locations) {
  const folder = test.info().outputPath("nginx");
  const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  const http = `access_log off; ${spools.join(" ")} server { listen 127.0.0.1:${port}; ${locations} }`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/nginx.conf`, `daemon off; master_process off; pid pid; events {} http { ${http} }`);
  const child = spawn(process.env.QUARTOBASE_NGINX, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  const exit = once(child, "exit");
  await expect(() => fetch(`http://127.0.0.1:${port}/`)).toPass();
  return { stop: () => (child.kill(), exit) };
}

/** The status and the reply of a request that needs a preflight, or the browser's error. */
function callApi(page, url, request) {
  const options = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(request) };
  return page.evaluate(
    ([url, options]) => fetch(url, options).then(async (reply) => [reply.status, await reply.json()], String),
    [`${url}/api`, options],
  );
}

test.describe("serve --origin", () => {
  test("behind nginx over plain HTTP, the named origin plays and any other is refused", async ({ page }) => {
    const port = await freePort();
    const [named, other] = [`http://quarto.test:${port}`, `http://other.test:${port}`];
    const server = await startServer("--origin", named);
    const documented = LOCATION.replace("http://127.0.0.1:8080", server.url);
    const passingHost = documented.replace("/quarto/", "/host/").replace("{", "{ proxy_set_header Host $host;");
    const nginx = await startNginx(port, documented + documented.replace("/quarto/", "/") + passingHost);
    try {
      for (const path of ["/", "/quarto", "/host/"]) {
        await page.goto(named + path);
        await playFirstMove(page);
        await page.goto(`${named}/health`);
        await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
      }
      await page.goto(`${other}/quarto/`);
      await expect(page.getByRole("alert")).toContainText("unless --origin names them");
      expect((await page.goto(`${other}/host/`)).status()).toBe(403);
    } finally {
      await Promise.all([nginx.stop(), server.stop()]);
    }
  });

  test("a user's own page can call the API once it is named, and not before", async ({ page }) => {
    const folder = test.info().outputPath();
    writeFileSync(`${folder}/index.html`, "<title>My page</title>");
    const own = await startStaticHost({ "": folder });
    const [named, other] = ["mine", "other"].map((name) => own.origin.replace("127.0.0.1", `${name}.test`));
    const [open, closed] = [await startServer("--origin", named), await startServer()];
    const request = { op: "move", position: "6.c./.5.0/89../12d.:e" };
    try {
      await page.goto(named);
      expect(await callApi(page, open.url, request)).toEqual([200, { move: "c3:3", value: "W3" }]);
      expect(await callApi(page, open.url, { op: "dance" })).toMatchObject([400, { code: "unknown_op" }]);
      expect(await callApi(page, closed.url, request)).toContain("Failed to fetch");
      await page.goto(other);
      expect(await callApi(page, open.url, request)).toContain("Failed to fetch");
    } finally {
      await Promise.all([own.stop(), open.stop(), closed.stop()]);
    }
  });
});
