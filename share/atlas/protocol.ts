/** What the page and its Worker say to each other. */
import type { Definitions, Row, Verdict } from "../../lib/bindings/js/wgen.js";

export type { Definitions, Row, Verdict };
export type {
    Definition,
    OptionDefinition,
    StageDefinition,
} from "../../lib/bindings/js/definitions.js";

export type Words = Record<string, string>;
export type Pair = [number, number];
/** Left, top, right and bottom. */
export type Box = [number, number, number, number];

/** An option that may be given many times has a line for each. */
export interface Step {
    stage: string;
    options: Words;
}

/** One world, counted from 1, of a file that the Worker holds. */
export interface Stream {
    name: string;
    version: string;
    world: number;
}

/** All that decides a world. */
export interface Recipe {
    stream?: Stream;
    steps: Step[];
    /** The texts that options name. */
    files: Words;
}

export interface Summary {
    seed: string;
    space: string;
    columns: number;
    rows: number;
    layers: string[];
    settings: Words;
    tables: Record<string, Row[] | undefined>;
    tableNames: string[];
    /** The stages and formats that work on it. */
    suits: string[];
    command: string;
    hash: string;
    /** For each step. */
    warnings: (readonly string[])[];
    /** How many worlds its stream has. */
    worlds: number;
}

/** As wgen-render --guide writes it. */
export interface Guide {
    size: Pair;
    corner: Pair;
    whole: Pair;
    spots: { table: string; row: number; as: string; box: Box }[];
    legend: { caption: string; svg: string }[];
}

/** As wgen-render --format probe writes it. */
export interface Probe {
    whole: Pair;
    scale: number;
    at?: Pair;
    pixel?: Pair;
    position?: Pair;
    values?: Row;
}

export interface Download {
    name: string;
    blob: Blob;
    remarks: string[];
}

export interface Calls {
    start(base64: string): Promise<Definitions>;
    /** A file, or the strips of a deflated one in base 64. */
    hold(stream: Stream, source: Blob | string[]): Promise<void>;
    streamFile(stream: Stream): Download;
    isMade(recipe: Recipe): boolean;
    summarise(recipe: Recipe): Promise<Summary>;
    draw(recipe: Recipe, options: Words): Promise<{ image: ImageBitmap; guide: Guide }>;
    probe(recipe: Recipe, options: Words): Promise<Probe>;
    /** The numbers that a level's layers have at a position. */
    cell(recipe: Recipe, position: Pair): Promise<Row>;
    check(recipe: Recipe, overworld?: Recipe): Promise<Verdict>;
    write(recipe: Recipe, format: string, options: Words, name: string): Promise<Download>;
    lint(recipe: Recipe, kit: string): string;
}

export type Request = { call: keyof Calls; values: unknown[] } | "cancel";

export type Reply = { result: unknown } | { error: string; step?: number } | { stage: string };

/** A failure, and the place in the recipe of the step at fault. */
export class Problem extends Error {
    constructor(
        message: string,
        readonly step?: number,
    ) {
        super(message);
    }
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
