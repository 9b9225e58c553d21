// Where dots land on the screen, and which are nearest a place on it.

/**
 * In pixels. With `reach`, the picture is fitted to so many units across and up from its middle.
 * @typedef {{width: number, height: number, reach?: number[]}} Size
 */

/**
 * Screen position in pixels and nearness to the viewer, from -1 to 1, three numbers a dot.
 * @param {Float32Array} positions within the unit ball, three numbers a dot; one type keeps it fast
 * @param {Camera} camera
 * @param {Size} size
 * @param {Float64Array} [places] to write into
 */
export function project(positions, camera, size, places = new Float64Array(positions.length)) {
  const [turn, tilt] = [camera.turn, camera.tilt].map((degrees) => (degrees * Math.PI) / 180);
  const [sinTurn, cosTurn] = [Math.sin(turn), Math.cos(turn)];
  const [sinTilt, cosTilt] = [Math.sin(tilt), Math.cos(tilt)];
  const scale = pixelsPerUnit(camera, size);
  const left = size.width / 2 - camera.x * scale;
  const top = size.height / 2 + camera.y * scale;
  for (let i = 0; i < positions.length; i += 3) {
    const right = cosTurn * positions[i] + sinTurn * positions[i + 2];
    const front = cosTurn * positions[i + 2] - sinTurn * positions[i];
    const up = cosTilt * positions[i + 1] - sinTilt * front;
    places[i] = left + right * scale;
    places[i + 1] = top - up * scale;
    places[i + 2] = sinTilt * positions[i + 1] + cosTilt * front;
  }
  return places;
}

/**
 * @param {Camera} camera
 * @param {Size} size
 */
export function pixelsPerUnit({ zoom }, { width, height, reach: [across, up] = [1, 1] }) {
  return zoom * Math.max(1, Math.min((width / 2 - 16) / across, (height / 2 - 10) / up));
}

/**
 * How far flat `positions` go across and up, with a margin for labels.
 * @param {ArrayLike<number>} positions
 */
export function reachOf(positions) {
  let [across, up] = [0.1, 0.1];
  for (let i = 0; i < positions.length; i += 3) {
    across = Math.max(across, Math.abs(positions[i]));
    up = Math.max(up, Math.abs(positions[i + 1]));
  }
  return [1.08 * across, 1.08 * up];
}

/**
 * The `count` dots nearest to (x, y), nearest first, ties by index.
 * @param {Float64Array} places
 * @param {number} x
 * @param {number} y
 * @param {number} count
 * @param {number | null} [except]
 */
export function nearest(places, x, y, count, except = null) {
  /** @type {{dot: number, distance: number}[]} */
  const best = [];
  let limit = Infinity;
  for (let dot = 0; 3 * dot < places.length; dot++) {
    const dx = places[3 * dot] - x;
    const dy = places[3 * dot + 1] - y;
    const squared = dx * dx + dy * dy;
    if (squared >= limit || dot === except) continue;
    const distance = Math.sqrt(squared);
    best.splice(best.findLastIndex((other) => other.distance <= distance) + 1, 0, {
      dot,
      distance,
    });
    if (best.length > count) limit = (best.pop()?.distance ?? Infinity) ** 2;
  }
  return best;
}
