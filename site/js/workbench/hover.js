// What a point is, shown while the pointer rests on it. Python is not asked, so it comes at once.

import { placeIn } from "../cloud/gestures.js";

const GAP = 14;

/**
 * @param {import("../cloud/cloud.js").Cloud} cloud
 * @param {import("./images.js").Images} images
 */
export function showHovered(cloud, images) {
  const { host } = cloud;
  const [ring, card] = ["hover-ring", "hover-card"].map((className) =>
    host.appendChild(Object.assign(document.createElement("div"), { className, hidden: true })),
  );
  card.setAttribute("role", "tooltip");
  /** @type {{x: number, y: number} | undefined} */
  let pointer;
  let written = "";

  function show() {
    const { frame } = cloud;
    const dot = pointer && cloud.dotAt(pointer.x, pointer.y);
    ring.hidden = card.hidden = !frame || dot === undefined;
    if (!frame || dot === undefined) return;
    const { dots, places, size } = frame;
    const [style, row] = [dots.styles[dot], Number(dots.ids?.[dot])];
    const image = images.get(row);
    const wanted = `${dots.key} ${row} ${Boolean(image)}`;
    if (wanted !== written) {
      const group = dots.groups[style] === dots.labels[dot] ? "" : dots.groups[style];
      const [label, detail] = [dots.labels[dot], [group, `row ${row}`].filter(Boolean).join(" · ")];
      card.replaceChildren(
        ...(image ? [images.copy(image)] : []),
        Object.assign(document.createElement("p"), { textContent: label }),
        Object.assign(document.createElement("small"), { textContent: detail }),
      );
      card.style.borderLeftColor = dots.palette[style][0];
      written = wanted;
    }
    const scale = host.clientWidth / size.width;
    const [x, y] = [places[3 * dot] * scale, places[3 * dot + 1] * scale];
    ring.style.translate = `${x}px ${y}px`;
    const left = beside(x, card.offsetWidth, host.clientWidth);
    card.style.translate = `${left}px ${beside(y, card.offsetHeight, host.clientHeight)}px`;
  }

  host.addEventListener("pointermove", (event) => {
    pointer = event.buttons || event.pointerType === "touch" ? undefined : placeIn(host, event);
    show();
  });
  for (const type of ["pointerleave", "keydown"]) {
    host.addEventListener(type, () => {
      pointer = undefined;
      show();
    });
  }
  cloud.watchers.add(() => pointer && show());
}

/**
 * Where the card starts: after the dot, or before it if there is no room.
 * @param {number} at
 * @param {number} length
 * @param {number} room
 */
const beside = (at, length, room) =>
  Math.round(at + GAP + length <= room ? at + GAP : Math.max(0, at - GAP - length));
