// The package in a browser.

import { fetchFile, startThread } from "./browser-host.js";
import { newHost } from "./dispatcher.js";
import { engineOn } from "./engine.js";

export { EngineError } from "./engine.js";

export const Engine = engineOn(newHost(startThread, fetchFile));
