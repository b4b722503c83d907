/** A request of the engine protocol, and who is to answer it. */
export interface Request {
  /** A baseline, `pretrained` or a name given to `add`, with any options: `pretrained:level=3`. The default is `pretrained`. */
  agent?: string;
  /** A spec, such as `dots:rows=5,cols=5`. If it starts at random, give `seed` or `position` too. */
  game: string;
  /** The moves since the start, or since `position`. A roll is written `roll:NAME`. */
  moves?: readonly string[];
  /** A position on one line, as replies print it. It takes the place of the start. */
  position?: string;
  /** A whole number that draws a random start, and varies the agent's choices. */
  seed?: number;
  /** Adds `candidates` to the reply. */
  analyze?: boolean;
  /** Adds what a network sees, and what it makes of that. */
  observe?: boolean;
}

/** A move that the search weighed. */
export interface Candidate {
  move: string;
  visits: number;
  /** For the seat to move, from -1 to 1. If `proved`, its sign is the true result. */
  value: number;
  proved: boolean;
  /** The play that the search expects, beginning with `move`. */
  line: string[];
}

/** An outcome of the roll that is due. */
export interface Roll {
  /** As `moves` takes it: `roll:NAME`. */
  roll: string;
  probability: number;
}

/** It has an `error`, a `winner`, or else `to_move` with either `legal` and `move`, or `rolls`. */
export interface Reply {
  /** What was wrong with the request, or with a download that it needed. */
  error?: string;
  /** A seat, or `draw`. */
  winner?: string;
  to_move?: string;
  legal?: string[];
  /** Only while a roll is due. The engine never rolls: draw one by its probability, and ask again. */
  rolls?: Roll[];
  /** The agent's choice. */
  move?: string;
  /** A spec of the random start that `seed` drew. */
  start?: string;
  /** With `position`, `seed` or `observe`: the position after `moves`. */
  position?: string;
  /** With `analyze`. */
  candidates?: Candidate[];
  /** With `observe`, unless it is the standard one. */
  encoder?: string;
  /** With `observe`: by row, column and plane. */
  observation?: number[];
  /** With `observe`: by action. */
  mask?: number[];
  /** With `observe`: the action number of each of `legal`. */
  actions?: number[];
  /** With `observe`, from a network: its probabilities by action, before any search. */
  policy?: number[];
  /** With `observe`, from a network: its value for the seat to move, from -1 to 1. */
  value?: number;
}

/** One engine, in a thread of its own. It takes calls in the order in which they are made. */
export interface Pounce {
  /** Never rejects, unless `signal` stops it. */
  ask(request: Request, options?: { signal?: AbortSignal }): Promise<Reply>;
  /** Names a checkpoint, from the bytes of its `.safetensors` file. It rejects one that cannot be played. */
  add(name: string, bytes: ArrayBuffer | ArrayBufferView): Promise<void>;
  /** Ends the thread. Node exits without this, once nothing is asked. */
  close(): void;
}

/**
 * Downloads and compiles the engine, or rejects and says why.
 * @param options.base The folder of `pounce.wasm` and `policies`. The default is this module's own files, wherever a bundler put them.
 *   A relative one starts from the page, or in Node from this module.
 */
export function load(options?: { base?: string | URL }): Promise<Pounce>;
