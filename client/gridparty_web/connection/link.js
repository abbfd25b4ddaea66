/** One WebSocket, with a heartbeat: a page sees no pings, and a dead socket can read as open. */

const BEAT_MS = 2000;
const PATIENCE_MS = 3000;

export class Link {
  pingMs = 0;
  #socket;
  #heard = performance.now();
  #beat = setInterval(() => this.probe(PATIENCE_MS), BEAT_MS);
  #deadline = 0;
  #onClose;

  /**
   * @param {string} url @param {Wire.Request} hello @param {number} patience For the first answer.
   * @param {(message: Wire.Message) => void} onMessage @param {(code: number) => void} onClose
   */
  constructor(url, hello, patience, onMessage, onClose) {
    this.#onClose = onClose;
    this.#expect(patience);
    this.#socket = new WebSocket(url);
    this.#socket.onopen = () => this.send(hello);
    this.#socket.onclose = ({ code }) => this.#lose(code);
    this.#socket.onmessage = ({ data }) => {
      clearTimeout(this.#deadline);
      this.#deadline = 0;
      this.#heard = performance.now();
      const message = JSON.parse(data);
      if (message.type === "pong") this.pingMs = this.#heard - message.t;
      else onMessage(message);
    };
  }

  /** Whether it has missed a beat, as it does while a phone sleeps. */
  get silent() {
    return performance.now() - this.#heard > 2 * BEAT_MS;
  }

  /** @param {Wire.Request} request */
  send(request) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /** Give up unless something is heard in time. @param {number} patience */
  probe(patience) {
    if (this.#deadline) return;
    this.send({ type: "ping", t: Math.floor(performance.now()) });
    this.#expect(patience + 2 * this.pingMs);
  }

  /** Nothing more is heard of it, not even the close. */
  close() {
    clearInterval(this.#beat);
    clearTimeout(this.#deadline);
    this.#socket.onmessage = this.#socket.onclose = this.#socket.onopen = null;
    this.#socket.close();
  }

  /** @param {number} patience */
  #expect(patience) {
    this.#deadline = setTimeout(() => this.#lose(1006), patience);
  }

  /** @param {number} code */
  #lose(code) {
    this.close();
    this.#onClose(code);
  }
}
