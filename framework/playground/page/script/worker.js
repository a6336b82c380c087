// Runs the program: one call of its `main` for each job.

/** @type {{main: () => number, memory: WebAssembly.Memory}} */
let program;
/** @type {Iterator<number>} */
let job = [].values();

const host = {
  next_byte: () => job.next().value ?? -1,
  milliseconds: () => performance.now(),
  /** @type {(start: number, length: number) => void} */
  reply(start, length) {
    postMessage(JSON.parse(new TextDecoder().decode(new Uint8Array(program.memory.buffer, start >>> 0, length >>> 0))));
  },
};

addEventListener("message", (/** @type {MessageEvent<{module: WebAssembly.Module, job: Job}>} */ { data }) => {
  job = new TextEncoder().encode(JSON.stringify(data.job)).values();
  try {
    program ??= /** @type {typeof program} */ (new WebAssembly.Instance(data.module, { host }).exports);
    program.main();
    postMessage({ isDone: true });
  } catch {
    // A panic has already said what it was. Only a failed allocation ends the program in silence.
    postMessage({ failure: "the browser's memory ran out", isDone: true });
  }
});

export {};
