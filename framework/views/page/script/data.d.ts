// The JSON that src/page writes into the page.

interface PageData {
  report: SearchReport;
  playbacks: Playback[];
}

interface SearchReport {
  puzzle: string;
  files: string[];
  cases: number;
  /** How many of the cases `results` holds. */
  tabledCases: number;
  /** In a comparison. */
  findings: { answer: string[]; summary: Table; changes: Table | null; notes: string[] } | null;
  rows: Row[];
  results: Table;
}

/** An engine, with its options. */
interface Row {
  name: string;
  /** 0 for the best. */
  rank: number;
  sign: Sign;
  tried: number;
  decided: number;
  seconds: number;
  time: string;
  /** The same cases for every row: all, or an even sample. Null where it did not try one. */
  points: (Point | null)[];
  /** The corners of its lines in two plots. */
  solved: [seconds: number, cases: number][];
  anytime: [seconds: number, quality: number][] | null;
}

interface Sign {
  colour: string;
  shape: string;
  dashes: string;
}

type Point = [number: number, seconds: number, expanded: number, isDecided: number, costs: [own: number, best: number] | null];

interface Table {
  columns: { heading: string; key: string; isNumeric: boolean }[];
  rows: [shown: string, exact: string][][];
}

/** One case, and each engine's search of it. */
interface Playback {
  title: string;
  map: BoardMap | null;
  opening: Frame | null;
  runs: Run[];
}

/** A number for each square, in the form that `unpack` reads. */
type Packed = string;

/** All markup is SVG whose unit is one square, in the classes of picture.css. */
interface BoardMap {
  rows: number;
  columns: number;
  extent: [width: number, height: number];
  /** Of hexagons: 1 if the odd rows lie to the right, and 0 if the even ones do. */
  indented: number | null;
  /** The cells along a square's side. */
  scale: number;
  /** The pixels along a square's side for which the markup's detail was chosen. */
  side: number;
  /** Where the cells lie, as in src/layout/plan.rs. */
  plan: { floors: number; abreast: number; floor: [number, number]; pitch: [number, number]; top: number; stride: number | null };
  kinds: { name: string; isWall: boolean }[];
  /** Places in `kinds`. One past the last is no cell. */
  squares: Packed;
  hasPieces: boolean;
  definitions: string;
  layers: [floor: string, ground: string, ends: string];
  /** Each look of piece, from the middle of its first square. */
  shapes: { markup: string; name: string; covers: [across: number, down: number][] }[];
  /** In pixels. */
  key: { markup: string; width: number }[];
}

interface Cell {
  floor: number;
  row: number;
  column: number;
}

/** `pieces` holds a square and then a shape for each piece. */
type Frame = [square: number | null, caption: string, pieces: number[]];

/** `h` is "back" in a search from the goals, and null if it is infinite. */
type Expansion<Place> = [order: number, g: number, h: number | "back" | null, place: Place];
type Sample = Expansion<Frame>;

interface Run {
  /** Its place in the report's rows. */
  row: number;
  name: string;
  sign: Sign;
  /** What the cost counts, and how moves are written. */
  notation: string;
  verdict: string;
  /** Why the case is unsolvable, if it is. */
  cause: string | null;
  /** What `route` is: a solution, or the best that there is without one. */
  routeName: "route" | "best attempt" | "nearest so far";
  time: string;
  /** The expansions of the timed search, and of the recorded one. */
  expanded: number;
  recorded: number;
  /** Whether a limit ended the recording early. */
  isPart: boolean;
  /** One expansion in this many is a sample. */
  stride: number;
  /** The expansions before each pass. */
  passes: number[];
  tick: number;
  /** 0 for never, and else 1 plus a time in units of `tick` expansions. */
  reached: Packed;
  /** Each square's first expansion. */
  firsts: Expansion<number>[];
  jumps: [expansions: number, from: number, to: number][];
  hasAllJumps: boolean;
  samples: Sample[];
  route: {
    steps: [step: number, move: string, frame: Frame][];
    /** Markup. */
    line: string;
    /** 1 for those that it crosses. */
    squares: Packed;
  } | null;
}

interface PlayerOptions {
  /** Names and signs, in place of the runs' own. */
  rows?: Row[];
  /** The default is all. */
  choice?: Choice;
  /** Whether a chosen row that has no run gets a panel that says so. */
  isComparison?: boolean;
  /** How many cases there are, with those that have no playback. */
  cases?: number;
  onPause?: (moment: Moment) => void;
}

interface Axis {
  title: string;
  /** How far along it a value lies, from 0 to 1. */
  share: (value: number) => number;
  ticks: [value: number, label: string][];
}

interface Plot {
  caption: string;
  x: Axis;
  y: Axis;
  /** A line that rises in steps, or marks. */
  traces: { row: Row | null; isLine?: boolean; points: [x: number, y: number, isHollow?: boolean, title?: string][] }[];
}

/** The places of the rows that the reader has chosen. */
type Choice = Set<number>;

/** How far the player has come: expansions first, and then steps of the route. */
interface Moment {
  expansions: number;
  routeStep: number | null;
}
