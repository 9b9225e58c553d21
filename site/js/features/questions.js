// Predict, then check: a question is committed to, tried in its figure, and then explained.

import { all, find } from "../dom.js";

const LOCKED = "Your prediction is locked in.";

class Prediction {
  /** The index committed to. @type {number | undefined} */
  choice;
  checked = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.key = root.dataset.question ?? "";
    /** @type {HTMLInputElement[]} */
    this.radios = all(root, "input");
    this.commitButton = find(root, ".commit");
    this.checkButton = find(root, ".check");
    this.verdict = find(root, ".verdict");
  }

  /** What Python has said of the choice. @returns {{result?: string, verdict?: string, mark?: string}} */
  get outcome() {
    return JSON.parse(this.radios[this.choice ?? -1]?.dataset.outcome ?? "{}");
  }

  /** @param {number} choice */
  commit(choice) {
    this.choice = choice;
    this.radios[choice].checked = true;
    for (const radio of this.radios) radio.disabled = true;
    this.commitButton.hidden = true;
    this.checkButton.hidden = false;
  }

  /** How the commitment stands, unless it has been explained. @param {string} sentence */
  tell(sentence) {
    if (!this.checked) this.verdict.textContent = sentence;
  }

  explain() {
    this.checked = true;
    this.root.dataset.result = this.outcome.result;
    this.verdict.textContent = this.outcome.verdict ?? "";
    find(this.root, "details").toggleAttribute("open", true);
  }
}

/** @type {Feature} */
export async function questions(_, { shelf, openRecord }) {
  const [section] = all(document, ".questions");
  if (!section) return;
  const asked = all(section, "[data-question]").map((root) => new Prediction(root));
  const record = await openRecord?.(
    asked.map(({ key }) => key),
    shelf,
  );
  const terms = find(section, ".terms");
  /** @type {Record<string, {percent: number, sentence: string}>} */
  const scores = JSON.parse(section.dataset.scores ?? "");
  const total = () => scores[asked.map(({ outcome }) => outcome.mark).join("")];
  // Where a learning system keeps the answers, it alone says which attempt this is.
  const kept = record?.recording ? undefined : shelf;
  const locked = record?.terms ? `${LOCKED} It is not recorded.` : LOCKED;
  /** @type {Set<Prediction>} */
  const unsaved = new Set();

  function update() {
    const explained = asked.every(({ checked }) => checked);
    if (explained) find(section, ".score").textContent = total().sentence;
    const states = asked.map(({ key, choice, checked }) => [key, { choice, checked }]);
    const any = asked.some(({ choice }) => choice !== undefined);
    kept?.set("answers", any ? Object.fromEntries(states) : undefined);
  }

  /** @param {Prediction} [latest] */
  function save(latest) {
    const answered = asked.filter(({ choice }) => choice !== undefined);
    if (!record?.recording || !answered.length) return;
    const answers = Object.fromEntries(answered.map(({ key, choice }) => [key, choice]));
    const result = { answers, score: total().percent, finished: answered.length === asked.length };
    if (!latest) return record.save(result);
    unsaved.add(latest);
    latest.tell("Saving…");
    record.save(result, latest.verdict, {
      id: latest.key,
      type: "choice",
      student_response: ((latest.choice ?? 0) + 10).toString(36),
      result: latest.outcome.result === "right" ? "correct" : "wrong",
    });
  }

  const recorded = Object.entries(record?.answers ?? {});
  const earlier = {
    ...kept?.get("answers"),
    ...Object.fromEntries(recorded.map(([key, choice]) => [key, { choice, checked: true }])),
  };
  for (const question of asked) {
    const { choice, checked } = earlier[question.key] ?? {};
    if (Number.isInteger(choice) && question.radios[choice]) {
      question.commit(choice);
      question.tell(locked);
      if (checked) question.explain();
    }
    question.commitButton.addEventListener("click", () => {
      const choice = question.radios.findIndex(({ checked }) => checked);
      if (choice < 0) return question.tell("Choose a prediction first.");
      question.commit(choice);
      question.tell(locked);
      question.checkButton.focus();
      save(question);
      update();
    });
    // The button is a prompt too, so the page sets the figure.
    question.checkButton.addEventListener("click", () => {
      question.explain();
      update();
    });
  }
  update();
  if (!record) return;
  terms.textContent =
    record.terms || "What you commit to is your score. You may try the figures first.";
  record.onNews = (saved) => {
    for (const question of unsaved) question.tell(saved ? LOCKED : "Not saved yet.");
    if (saved) unsaved.clear();
  };
  // The questions may have changed since, and the score with them.
  save();
}
