/** The binding, for a program that has the module's code; `load` finds that itself. */
import { camelCase, type Definitions, type StageDefinition } from "./definitions.js";
import { decode, encode, type Host, Module } from "./module.js";
import { type FileOption, type Options, withOptions } from "./options.js";
import { type Kept, Shelf } from "./shelf.js";
import type { Starts } from "./stages.js";
import { type Library, World } from "./world.js";

export type { Cells, NumberCells } from "./cells.js";
export type {
    Definition,
    Definitions,
    FormatDefinition,
    OptionDefinition,
    StageDefinition,
} from "./definitions.js";
export { type Status, WgenError } from "./error.js";
export type { Host } from "./module.js";
export type { FileOption, NamedFile, Numbers, Options, Seed } from "./options.js";
export type { Filters, Formats, StageOptions, Starts } from "./stages.js";
export { type Picture, type Row, type Verdict, World, type Written } from "./world.js";

export interface Wgen extends Starts {}

/** Each stage that can start a world is a method, and so is each importer. */
export class Wgen {
    /** Every stage and format, with its options. */
    readonly definitions: Definitions;
    private readonly library: Library;

    /** @internal */
    constructor(private readonly module: Module) {
        module.work("describe");
        this.definitions = JSON.parse(decode(module.result())) as Definitions;
        this.library = {
            module,
            shelf: new Shelf(module),
            definitions: this.definitions,
            run: this.make.bind(this),
            runAsync: this.makeAsync.bind(this),
        };
        for (const stage of [...this.definitions.stages, ...this.definitions.imports]) {
            if (stage.makes_worlds && stage.starts) addMethods(this, stage);
            if (stage.makes_worlds && stage.needs) addMethods(World.prototype, stage);
        }
    }

    /** A stage by its name: "sphere", or "import points" with the option `file`. */
    run(stage: string, options: Options = {}): World {
        return this.make(stage, options, undefined, false)[0] as World;
    }

    /** As `run`, but the signal stops it. Make no other call until it settles. */
    runAsync(stage: string, options: Options, signal: AbortSignal): Promise<World> {
        return this.makeAsync(stage, options, undefined, signal);
    }

    /** As `run`, where several worlds may come out. */
    runAll(stage: string, options: Options = {}): World[] {
        return this.make(stage, options, undefined, true);
    }

    /** From a stream of one world, in either form. */
    read(stream: Uint8Array | string): World {
        const bytes = encode(stream);
        this.module.work("read", bytes, bytes.length, this.module.first);
        return this.tidied(this.adopt(false))[0] as World;
    }

    readAll(stream: Uint8Array | string): World[] {
        const bytes = encode(stream);
        this.module.work("read_all", bytes, bytes.length, this.module.first, this.module.second);
        return this.tidied(this.adopt(true));
    }

    /**
     * For options that give text and not a world: "tiles" with `lint`. If that fails, the error's
     * `cause` is the text so far.
     */
    answer(stage: string, options: Options): string {
        return withOptions(this.module, this.stageNamed(stage), options, (list) => {
            try {
                this.module.work("answer", stage, list);
            } catch (error) {
                throw Object.assign(error as Error, { cause: decode(this.module.result()) });
            }
            return decode(this.module.result());
        });
    }

    /** Keeps a file for options, and other files, to name. Without bytes, forgets it. */
    addFile(name: string, file?: Uint8Array | string): void {
        const bytes = file === undefined ? undefined : encode(file);
        this.module.work("add_file", name, bytes ?? 0, bytes?.length ?? 0);
    }

    private stageNamed(name: string): StageDefinition | undefined {
        const { stages, imports } = this.definitions;
        return [...stages, ...imports].find(({ command }) => command === `wgen-${name}`);
    }

    private make(name: string, options: object, from: Kept | undefined, several: boolean): World[] {
        const { module, shelf } = this.library;
        const made = withOptions(module, this.stageNamed(name), options, (list) => {
            const input = from ? shelf.addressOf(from) : 0;
            if (several) module.work("run_all", name, list, input, module.first, module.second);
            else module.work("run", name, list, input, module.first);
            return this.adopt(several);
        });
        return this.tidied(made);
    }

    private async makeAsync(
        name: string,
        options: object,
        from: Kept | undefined,
        signal: AbortSignal,
    ) {
        const { module, shelf } = this.library;
        const made = await withOptions(module, this.stageNamed(name), options, async (list) => {
            const input = from ? shelf.addressOf(from) : 0;
            await module.workAsync(signal, "run", name, list, input, module.first);
            return this.adopt(false);
        });
        return this.tidied(made)[0] as World;
    }

    /** Takes the worlds that the last call gave. */
    private adopt(several: boolean): World[] {
        const { module, shelf } = this.library;
        const given = module.word(module.first);
        const addresses = several
            ? [...new Uint32Array(module.buffer, given, module.word(module.second))]
            : [given];
        const warnings = module.remarks("warning");
        return addresses.map((address) => new World(this.library, shelf.add(address), warnings));
    }

    private tidied(worlds: World[]): World[] {
        this.library.shelf.tidy();
        return worlds;
    }
}

function addMethods(owner: Wgen | World, stage: StageDefinition): void {
    const name = stage.command.slice("wgen-".length);
    const imports = stage.options.some(({ operand }) => operand);
    const optionsOf = (values: unknown[]) =>
        imports
            ? { file: values[0] as FileOption, ...(values[1] as Options) }
            : (values[0] as Options);
    const add = (suffix: string, method: "run" | "runAll") =>
        Object.defineProperty(owner, camelCase(name) + suffix, {
            configurable: true,
            value(this: Wgen | World, ...values: unknown[]) {
                return this[method](name, optionsOf(values));
            },
        });
    add("", "run");
    if (stage.several) add("All", "runAll");
}

/** Starts wgen from the bytes of wgen.wasm, or from a module compiled from them. */
export async function instantiate(
    code: BufferSource | WebAssembly.Module,
    host: Host = {},
): Promise<Wgen> {
    return new Wgen(await Module.start(code, host));
}
