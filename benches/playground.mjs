// Usage: node benches/playground.mjs PATH/TO/statewalk PATH/TO/playground
// Times the same searches in the program and in its playground's WebAssembly, under V8.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const [program, playground] = process.argv.slice(2);
const module = new WebAssembly.Module(readFileSync(`${playground}/program.wasm`));
const ROUNDS = 5;
const UNITS = { ns: 1e-9, µs: 1e-6, ms: 1e-3, s: 1 };

/** @type {(words: string, input?: string) => string} */
const run = (words, input = "") => execFileSync(program, words.split(" "), { input, encoding: "utf8", maxBuffer: 1 << 28 });

/** @type {(puzzle: string, text: string, engine: string) => number} */
function inPlayground(puzzle, text, engine) {
  const job = Buffer.from(JSON.stringify({ race: { source: { puzzle, text, options: "" }, level: 0, engines: [engine] } })).values();
  let seconds = NaN;
  /** @type {(start: number, length: number) => void} */
  const reply = (start, length) => {
    const [, number, unit] = Buffer.from(exports.memory.buffer, start, length).toString().match(/ in ([\d.]+) (\S+?)"/) ?? [];
    if (number) seconds = Number(number) * UNITS[unit];
  };
  const host = { next_byte: () => job.next().value ?? -1, milliseconds: () => performance.now(), reply };
  const { exports } = new WebAssembly.Instance(module, { host });
  exports.main();
  return seconds;
}

const SEARCHES = [
  ["nightmare", run("generate nightmare --size 600 --set solvable=on --set ends=corners"), "bfs"],
  ["nightmare", run("generate nightmare --size 600 --set solvable=on --set ends=corners"), "astar"],
  ["tiles", "8 6 7\n2 5 4\n3 0 1\n", "bfs"],
  ["sokoban", "#########\n#   #   #\n# $ $ $ #\n#  # #  #\n# $ @ $ #\n#.. . ..#\n#########\n", "bfs"],
  ["puzzlescript", readFileSync(new URL("../puzzles/puzzlescript/samples/curling.txt", import.meta.url), "utf8").replace(/(LEVELS\n=*\n)[^]*/, "$1\n#########\n#.......#\n#.*.*.*.#\n#...P...#\n#.O.O.O.#\n#.......#\n#########\n"), "bfs"],
];
for (const [puzzle, text, engine] of SEARCHES) {
  const native = () => JSON.parse(run(`solve ${puzzle} --engine ${engine} --threads 1 --format json`, text)).stats.seconds;
  const rounds = Array.from({ length: ROUNDS }, () => [native(), inPlayground(puzzle, text, engine)]);
  const [own, web] = [0, 1].map((side) => rounds.map((it) => it[side]).sort((a, b) => a - b)[ROUNDS >> 1]);
  console.log(`${puzzle} ${engine}: ${(own * 1e3).toFixed(1)} ms native, ${(web / own).toFixed(2)} times that in the playground`);
}
