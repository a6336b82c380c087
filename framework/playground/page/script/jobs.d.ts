// What the page asks of the program, and what it hears. `src/program` is the other side.

interface Source { puzzle: string; text: string; options: string }

type PlayKey = "undo" | "restart" | "next" | "enter" | "tick" | { way: string } | { menu: number } | { cell: [number, number] };

type Job =
  | "catalog"
  | { solve: { source: Source; first: number; without: number[] } }
  | { open: { source: Source; level: number; seed: number } }
  | { play: PlayKey }
  | { paint: { cell: [number, number]; symbol: string } }
  | { advise: { source: Source; level: number; seed: number; made: number[] } }
  | { assess: { source: Source; level: number } }
  | { race: { source: Source; level: number; engines: string[] } }
  | { suggest: { source: Source; level: number; seed: number } };

interface Puzzle { name: string; about: string; samples: [string, string][]; engines: string[]; options: string }
interface Fault { line: number | null; column: number | null; cause: string; severity: "error" | "warning" }
interface Picture { map: BoardMap | null; frame: Frame }
interface Progress { made: number[]; status: string; menu: string[]; chosen: number; selected: [number, number] | null; isOver: boolean; period: number | null }

/** A job replies any number of times, each time with some of these. */
interface Reply {
  puzzles?: Puzzle[];
  /** Each level's title, and the line on which it begins. */
  levels?: [string, number | null][];
  faults?: Fault[];
  /** The other puzzles that can read a text which this one cannot. */
  readers?: string[];
  /** A level, and what is known of it. */
  verdict?: [number, string];
  searching?: number;
  picture?: Picture;
  symbols?: [string, string][];
  progress?: Progress;
  text?: string;
  advice?: { hint: string; isLost: boolean };
  figures?: [string, string][];
  playback?: Playback;
  suggestion?: { label: string; text: string; picture: Picture };
  /** Why the job has nothing more to give. */
  failure?: string;
  isDone?: boolean;
}
