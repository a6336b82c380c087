// The program, off the page's thread.

const module = fetch("program.wasm").then(async (response) => {
  if (!response.ok) throw new Error(`program.wasm: ${response.status} ${response.statusText}`);
  // Not streamed, since that needs a host that knows the file's type.
  return WebAssembly.compile(await response.arrayBuffer());
});

/** A line of work that has one worker at a time. To start again is to cancel what it was doing. */
export class Task {
  /** @type {Worker | null} */
  #worker = null;

  /**
   * Starts `job` in a fresh worker. `hear` gets its replies, and those of the jobs that are sent after it.
   * @param {Job} job
   * @param {(reply: Reply) => void} hear
   */
  start(job, hear) {
    this.cancel();
    const worker = (this.#worker = new Worker("worker.js"));
    let hasFailed = false;
    const pass = (/** @type {Reply} */ reply) => {
      if (this.#worker !== worker) return;
      // The first failure is the cause of any other.
      if (hasFailed) delete reply.failure;
      hasFailed = !reply.isDone && (hasFailed || reply.failure !== undefined);
      hear(reply);
    };
    const fail = (/** @type {string} */ cause) => pass({ failure: `the solver could not be loaded: ${cause}`, isDone: true });
    worker.addEventListener("message", ({ data }) => pass(data));
    worker.addEventListener("error", () => fail("worker.js"));
    this.send(job).catch((error) => fail(error.message));
  }

  /**
   * As `start`, and frees the worker's memory once the job is done.
   * @param {Job} job
   * @param {(reply: Reply) => void} hear
   */
  run(job, hear) {
    this.start(job, (reply) => {
      if (reply.isDone) this.cancel();
      hear(reply);
    });
  }

  /** @param {Job} job */
  async send(job) {
    const worker = this.#worker;
    worker?.postMessage({ module: await module, job });
  }

  cancel() {
    this.#worker?.terminate();
    this.#worker = null;
  }
}
