// In Python's worker: its line to the page's sentence model. Python's end is text/in_page.py.

export class EncoderLine {
  #tickets = 0;
  /** Of each question that is still wanted. @type {Map<number, EncoderReply | undefined>} */
  #replies = new Map();
  #files;

  /** @param {Site["files"]} files */
  constructor(files) {
    this.#files = files;
  }

  /** Whether the site has a file. @param {string} name */
  has = (name) => name in this.#files;

  /** @param {string} json an `EncoderQuestion` */
  ask = (json) => {
    const ticket = ++this.#tickets;
    this.#replies.set(ticket, undefined);
    postMessage({ type: "encode", ticket, question: JSON.parse(json) });
    return ticket;
  };

  /** @param {number} ticket */
  reply = (ticket) => {
    const reply = this.#replies.get(ticket);
    if (reply && "failure" in reply) throw new Error(`the model could not run: ${reply.failure}`);
    return reply;
  };

  /** @param {number} ticket */
  forget = (ticket) => this.#replies.delete(ticket);

  /** @param {{ticket: number, reply: EncoderReply}} message */
  hear({ ticket, reply }) {
    if (this.#replies.has(ticket)) this.#replies.set(ticket, reply);
  }
}
