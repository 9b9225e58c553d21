// The widget's script, as anywidget runs it: a frame, and a line from there to the kernel.
//
// In a sandboxed frame the explorer meets none of the notebook's styles, ids or shortcuts, and
// nothing in it can reach the notebook.

/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: (...given: any[]) => void) => void} on
 * @property {(event: string, listener: (...given: any[]) => void) => void} off
 */

const WAITING = "Waiting for the kernel. If it has been restarted, run this cell again.";

/** Notebooks name their themes in different ways, but all have light text in a dark one. @param {Element} element */
function themeAround(element) {
  const channels = getComputedStyle(element).color.match(/[\d.]+/g) ?? [];
  return Number(channels[1]) > 127 ? "dark" : "light";
}

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  const place = Math.random().toString(36).slice(2);
  const frame = Object.assign(document.createElement("iframe"), { title: "Explorer" });
  frame.setAttribute("sandbox", "allow-scripts allow-downloads");
  frame.style.cssText =
    "display: block; width: 100%; border: 1px solid #8884; box-sizing: border-box";
  el.style.cssText = "width: 100%; color: var(--jp-content-font-color1, inherit)";
  el.append(Object.assign(document.createElement("p"), { textContent: WAITING }));

  /** @param {object} message */
  const tell = (message) => frame.contentWindow?.postMessage(message, "*");
  const tellTheme = () => tell({ type: "theme", theme: themeAround(el) });
  const resize = () => {
    frame.style.height = `${model.get("height")}px`;
  };

  /**
   * @param {{type: string, to?: string, but?: string}} message
   * @param {DataView[]} buffers
   */
  function fromKernel(message, buffers = []) {
    if ((message.to ?? place) !== place || message.but === place) return;
    if (message.type === "page") {
      frame.srcdoc = new TextDecoder().decode(buffers[0]);
      el.replaceChildren(frame);
    } else if (message.type === "selected") {
      model.set("_selections", model.get("_selections") + 1);
      model.save_changes();
    } else tell({ ...message, buffers });
  }

  /** @param {MessageEvent} event */
  function fromFrame({ source, data: { buffers, ...message } }) {
    if (source !== frame.contentWindow) return;
    if (message.type === "start") tellTheme();
    model.send({ ...message, place }, undefined, buffers);
  }

  // A theme's styles load a little after its name is set.
  const themes = new MutationObserver(() => [0, 1000].map((ms) => setTimeout(tellTheme, ms)));
  themes.observe(document.body, { attributes: true });
  resize();
  model.on("change:height", resize);
  model.on("msg:custom", fromKernel);
  addEventListener("message", fromFrame);
  model.send({ type: "hello", place });
  return () => {
    themes.disconnect();
    model.off("change:height", resize);
    model.off("msg:custom", fromKernel);
    removeEventListener("message", fromFrame);
    model.send({ type: "bye", place });
  };
}

export default { render };
