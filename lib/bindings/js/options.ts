/** From an object of options to the library's list of names and values. */
import { camelCase, type Definition, type OptionDefinition } from "./definitions.js";
import { WgenError } from "./error.js";
import { encode, type Module } from "./module.js";

/** A file that is in memory. Its name is what the world's history shows. */
export interface NamedFile {
    name?: string;
    bytes: Uint8Array | string;
}

/** A built-in name, a path, or the file itself. */
export type FileOption = string | Uint8Array | NamedFile;
export type Seed = string | number | bigint;
/** Two numbers, or the option as it is typed. */
export type Numbers = readonly [number, number] | number | string;

type Single = Seed | boolean | FileOption;
export type Value = Single | readonly Single[] | undefined;
/** Named as the tool's long options, either as they are or in camel case. */
export type Options = Readonly<Record<string, Value>>;

const separators: Partial<Record<OptionDefinition["type"], string>> = { range: "..", size: "x" };

function isList(value: Value): value is readonly Single[] {
    return Array.isArray(value);
}

function isFile(item: object | null): item is NamedFile {
    return item !== null && "bytes" in item;
}

/** Untyped callers write `plan(7)`, which must not pass for no options and draw a seed. */
function needOptions(options: unknown): void {
    if (options !== undefined && (typeof options !== "object" || Array.isArray(options)))
        throw new WgenError("usage", "options go in an object, such as { seed: 7 }");
}

/** Lends the options' files to the library until `use`, or its promise, is done. */
export function withOptions<Result>(
    module: Module,
    definition: Definition | undefined,
    options: object,
    use: (list: string[]) => Result,
): Result {
    needOptions(options);
    const list: string[] = [];
    const files = new Map<string, Uint8Array>();
    for (const [key, value] of Object.entries(options as Options)) {
        if (value === undefined) continue;
        const option = definition?.options.find(({ name }) => camelCase(name) === camelCase(key));
        const name = option?.name ?? key;
        const word = (item: Single): string => {
            if (typeof item === "boolean") return item ? "yes" : "no";
            if (typeof item !== "object") return String(item);
            const unnamed = `${name}${files.size > 0 ? String(files.size + 1) : ""}.txt`;
            const file: object = item instanceof Uint8Array ? { bytes: item } : item;
            if (!isFile(file))
                throw new WgenError("usage", `'${name}' takes text, numbers or a file's bytes`);
            files.set(file.name ?? unnamed, encode(file.bytes));
            return file.name ?? unnamed;
        };
        const words = isList(value) ? value.map(word) : [word(value)];
        if (option?.type === "files" || option?.type === "texts")
            for (const each of words) list.push(name, each);
        else list.push(name, words.join(separators[option?.type ?? "text"] ?? ","));
    }
    const takeBack = () => {
        for (const name of files.keys()) module.work("add_file", name, 0, 0);
    };
    let result: Result | undefined;
    try {
        for (const [name, bytes] of files) module.work("add_file", name, bytes, bytes.length);
        result = use(list);
        return result instanceof Promise ? (result.finally(takeBack) as Result) : result;
    } finally {
        if (!(result instanceof Promise)) takeBack();
    }
}
