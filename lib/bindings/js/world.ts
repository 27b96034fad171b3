import { type Cells, GLYPH, type NumberCells, readCells } from "./cells.js";
import type { Definitions } from "./definitions.js";
import { WgenError } from "./error.js";
import { decode, type Module } from "./module.js";
import { type Options, withOptions } from "./options.js";
import type { Kept, Shelf } from "./shelf.js";
import type { Filters, Formats } from "./stages.js";

/** Fits `new ImageData(data, width, height)`. */
export interface Picture {
    width: number;
    height: number;
    data: Uint8ClampedArray;
}

export interface Written {
    bytes: Uint8Array;
    /** The files that belong beside it, such as a tileset's image, by name. */
    beside: Map<string, Uint8Array>;
    warnings: string[];
    /** Such as the scale to give an engine. */
    notes: string[];
}

export interface Verdict {
    ok: boolean;
    /** A line for each promise. */
    report: string;
}

export type Row = Record<string, number | string>;

/** What the worlds of one loaded module share. */
export interface Library {
    module: Module;
    shelf: Shelf;
    definitions: Definitions;
    run(stage: string, options: object, input: Kept | undefined, several: boolean): World[];
    runAsync(stage: string, options: object, input: Kept, signal: AbortSignal): Promise<World>;
}

const RGBA_HEADER = { width: 8, height: 12, size: 16 };
const EXTENT_NUMBERS = 4;

export interface World extends Filters {}

/** A value: no call changes it. Each stage that takes a world is a method. */
export class World {
    /** @internal */
    constructor(
        private readonly library: Library,
        private readonly kept: Kept,
        /** What the stage that made it warned of. */
        readonly warnings: readonly string[],
    ) {}

    /** A stage by its name. */
    run(stage: string, options: Options = {}): World {
        return this.library.run(stage, options, this.kept, false)[0] as World;
    }

    /** The same where several worlds may come out, as for `node: "all"`. */
    runAll(stage: string, options: Options = {}): World[] {
        return this.library.run(stage, options, this.kept, true);
    }

    /** As `run`, but the signal stops it. Make no other call until it settles. */
    runAsync(stage: string, options: Options, signal: AbortSignal): Promise<World> {
        return this.library.runAsync(stage, options, this.kept, signal);
    }

    /** The world's bytes as a stream, an export or a picture. */
    write<Format extends keyof Formats>(format: Format, options?: Formats[Format]): Uint8Array {
        return this.export(format, options).bytes;
    }

    /** The same as a string. */
    text<Format extends keyof Formats>(format?: Format, options?: Formats[Format]): string {
        return decode(this.export(format ?? ("text" as Format), options).bytes);
    }

    /** The same with all that comes of it. */
    export<Format extends keyof Formats>(format: Format, options?: Formats[Format]): Written {
        const { module } = this.library;
        return withOptions(module, this.formatNamed(format), options ?? {}, (list) => {
            module.work("write", this.address(), format, list, 0, 0);
            return this.written();
        });
    }

    /** As `export`, but the signal stops it. Make no other call until it settles. */
    exportAsync<Format extends keyof Formats>(
        format: Format,
        options: Formats[Format],
        signal: AbortSignal,
    ): Promise<Written> {
        const { module } = this.library;
        return withOptions(module, this.formatNamed(format), options, async (list) => {
            await module.workAsync(signal, "write", this.address(), format, list, 0, 0);
            return this.written();
        });
    }

    /** wgen-render's picture, as RGBA. */
    picture(options?: Formats["rgba"]): Picture {
        const { buffer } = this.write("rgba", options);
        const header = new DataView(buffer);
        return {
            width: header.getUint32(RGBA_HEADER.width, true),
            height: header.getUint32(RGBA_HEADER.height, true),
            data: new Uint8ClampedArray(buffer, RGBA_HEADER.size),
        };
    }

    /** Whether a stage or a format works on it: "coast", or "export tiled". */
    suits(name: string): boolean {
        return this.library.module.call("suits", this.address(), name) !== 0;
    }

    /** Verifies its promises, as wgen-check does. A node's level may be held to its overworld. */
    check(options: { overworld?: World; require?: string } = {}): Verdict {
        const { module, shelf } = this.library;
        if (options.overworld && options.overworld.library !== this.library)
            throw new WgenError("usage", "the overworld comes from another call of load");
        const world = this.address();
        const overworld = options.overworld ? shelf.addressOf(options.overworld.kept) : 0;
        try {
            module.work("check", world, overworld, options.require ?? 0);
        } catch (error) {
            if (!(error instanceof WgenError) || error.status !== "broken") throw error;
            return { ok: false, report: decode(module.result()) };
        }
        return { ok: true, report: decode(module.result()) };
    }

    /** As `wgen-info --json`. */
    info(): Record<string, unknown> {
        return JSON.parse(this.answer("info")) as Record<string, unknown>;
    }

    /** The shell pipeline that remakes it. */
    history(): string {
        return this.answer("history");
    }

    /** As `wgen-info --hash`. */
    hash(): string {
        const { module } = this.library;
        module.work("hash", this.address(), module.first);
        const hash = new DataView(module.buffer).getBigUint64(module.first, true);
        return hash.toString(16).padStart(16, "0");
    }

    get seed(): string {
        const { module } = this.library;
        return module.text(module.call("seed", this.address()));
    }

    /** Its kind, such as "grid"; the size of its layers; and its left, top, width and height. */
    get space(): { kind: string; columns: number; rows: number; extent: number[] } {
        const { module } = this.library;
        const kind = module.text(module.call("space", this.address(), module.first, module.second));
        const [columns, rows] = [module.word(module.first), module.word(module.second)];
        module.call("extent", this.address(), module.first);
        const extent = [...new Float64Array(module.buffer, module.first, EXTENT_NUMBERS)];
        return { kind, columns, rows, extent };
    }

    get settings(): Record<string, string> {
        const { module } = this.library;
        const world = this.address();
        const entry = (name: string) => [name, module.text(module.call("setting", world, name))];
        return Object.fromEntries(module.texts("setting_name", world).map(entry)) as Record<
            string,
            string
        >;
    }

    get layers(): string[] {
        return this.library.module.texts("layer_name", this.address());
    }

    get tables(): string[] {
        return this.library.module.texts("table_name", this.address());
    }

    columns(table: string): string[] {
        this.need("table", table, this.tables);
        return this.library.module.texts("column_name", this.address(), table);
    }

    /** A copy of all its cells, row by row. A tile is the code of its glyph. */
    layer(name: string): NumberCells {
        this.need("layer", name, this.layers);
        return readCells(this.library.module, "layer", this.address(), name).cells as NumberCells;
    }

    column(table: string, name: string): Cells {
        this.need("column", name, this.columns(table));
        const { type, cells } = readCells(
            this.library.module,
            "column",
            this.address(),
            table,
            name,
        );
        return type === GLYPH
            ? Array.from(cells as Uint8Array, (c) => String.fromCharCode(c))
            : cells;
    }

    /** An object for each row. */
    table(name: string): Row[] {
        const columns = this.columns(name).map((key) => ({ key, cells: this.column(name, key) }));
        return Array.from({ length: columns[0]?.cells.length ?? 0 }, (_, row) =>
            Object.fromEntries(columns.map(({ key, cells }) => [key, cells[row] ?? 0])),
        );
    }

    /** Frees it now. Otherwise the collector does. */
    dispose(): void {
        this.library.shelf.remove(this.kept);
    }

    private formatNamed(format: string) {
        const { exports, renders } = this.library.definitions;
        return [...exports, ...renders].find(({ name }) => name === format);
    }

    private written(): Written {
        const { module } = this.library;
        const [main, ...beside] = module.results();
        return {
            bytes: main?.[1] ?? new Uint8Array(),
            beside: new Map(beside),
            warnings: module.remarks("warning"),
            notes: module.remarks("note"),
        };
    }

    private address(): number {
        const { shelf } = this.library;
        const returning = this.kept.stream !== undefined;
        const address = shelf.addressOf(this.kept);
        if (returning) shelf.tidy();
        return address;
    }

    private answer(call: string): string {
        this.library.module.work(call, this.address());
        return decode(this.library.module.result());
    }

    private need(kind: string, name: string, known: string[]): void {
        if (!known.includes(name))
            throw new WgenError(
                "usage",
                `there is no ${kind} '${name}'; the world has ${known.join(", ") || "none"}`,
            );
    }
}
