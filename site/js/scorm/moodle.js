// Ways round faults in Moodle's player (mod/scorm/datamodels/scorm_12.js and request.js).

/** @typedef {import("./system.js").Holder} Holder */

/** As many as any edition of SCORM asks a system to hold. */
const MOST_INTERACTIONS = 250;

/**
 * Moodle's LMSInitialize writes each value that it has sent back into a fresh `cmi`, and throws at
 * `cmi.interactions_0`, which it has not made again. So it fails on any return to a lesson with
 * an interaction, be it one of an earlier day. For a second try, every object of its window has
 * those members to write into. What lands in them is then handed to it in the proper way.
 * @param {Holder} holder
 */
export function initialize({ API, Object: { prototype } }) {
  const begin = () => String(API.LMSInitialize("")) === "true";
  try {
    return begin();
  } catch {
    const slots = Array.from({ length: MOST_INTERACTIONS }, (_, index) => ({
      name: `interactions_${index}`,
      value: { id: "", objectives: {}, correct_responses: {} },
    }));
    let begun;
    try {
      for (const { name, value } of slots) {
        Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
      }
      begun = begin();
    } finally {
      for (const { name } of slots) Reflect.deleteProperty(prototype, name);
    }
    for (const [index, { value }] of slots.entries()) {
      if (value.id) API.LMSSetValue(`cmi.interactions.${index}.id`, value.id);
    }
    return begun;
  }
}

/** @param {Holder} holder */
export const isMoodle = (holder) => "mod_scorm_useBeaconAPI" in holder;

/**
 * After a click in its table of contents, Moodle sends every commit as a beacon, as if the page
 * were closing. Beacons can overtake each other, and are all called a success.
 * @param {Holder} holder
 */
export function awaitAnswers(holder) {
  if (isMoodle(holder)) holder.mod_scorm_useBeaconAPI = false;
}
