// The script of the frame in which a notebook shows the explorer.

import { find } from "../dom.js";
import { explorer } from "../features/explorer.js";
import { Figure } from "../figure/figure.js";
import { Address } from "../state/address.js";
import { Engine } from "../state/engine.js";
import { followTheme } from "../theme.js";
import { inKernel } from "./kernel.js";

const address = new Address();
followTheme(address);

const figure = new Figure(find(document, "[data-figure]"), {
  address,
  engine: new Engine(inKernel),
  site: JSON.parse(find(document, "#site").textContent),
  eager: true,
});
figure.open();
explorer([figure]);

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data.type === "theme") address.change([["theme", data.theme]]);
  // Python, or another place that shows this widget, has changed the workspace.
  if (data.type === "outdated") figure.set({ go: "nowhere" }, { fleeting: true });
});
