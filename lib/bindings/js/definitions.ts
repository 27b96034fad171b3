/** The shape of `wgen-info --describe`. What is false or absent is left out. */

export interface OptionDefinition {
    name: string;
    type:
        | "switch"
        | "integer"
        | "number"
        | "range"
        | "size"
        | "pair"
        | "choice"
        | "text"
        | "file"
        | "files"
        | "texts";
    letter?: string;
    unit?: string;
    help: string;
    default?: string;
    low?: number;
    high?: number;
    choices?: string[];
    needs?: string;
    excludes?: string[];
    list?: boolean;
    basic?: boolean;
    operand?: boolean;
    answers?: boolean;
    new_only?: boolean;
}

export interface Definition {
    name: string;
    command: string;
    summary: string;
    example?: string;
    options: OptionDefinition[];
    /** What it needs of a world. A stage without this takes none. */
    needs?: string;
    extensions: string[];
}

export interface StageDefinition extends Definition {
    starts?: boolean;
    makes_worlds?: boolean;
    several?: boolean;
    answers?: boolean;
    reads?: string[];
    edits?: string[];
    products: { parts: string[]; from?: string[]; can_go_stale: boolean }[];
}

export interface FormatDefinition extends Definition {
    binary?: boolean;
}

export interface Definitions {
    version: string;
    stages: StageDefinition[];
    imports: StageDefinition[];
    exports: FormatDefinition[];
    renders: FormatDefinition[];
}

/** "island-density" becomes "islandDensity". */
export function camelCase(name: string): string {
    return name.replace(/[- ](.)/g, (_, letter: string) => letter.toUpperCase());
}
