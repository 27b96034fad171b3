/** Prints stages.ts, the types of the stages and formats in the module that its argument names. */
import { readFileSync } from "node:fs";
import { camelCase, type Definition, type OptionDefinition } from "./definitions.js";
import { instantiate, type StageDefinition } from "./wgen.js";

function typeOf(option: OptionDefinition): string {
    const words = (option.choices ?? []).map((word) => JSON.stringify(word));
    const anyText = words.length > 0 ? "(string & {})" : "string";
    const types: Record<OptionDefinition["type"], string[]> = {
        switch: ["boolean"],
        integer: ["number", ...words],
        number: ["number"],
        range: ["Numbers"],
        size: ["Numbers"],
        pair: ["Numbers"],
        choice: words,
        text: [...words, anyText, "number", "readonly (string | number)[]"],
        texts: ["string", "readonly string[]"],
        file: [...words, anyText, "Uint8Array", "NamedFile"],
        files: ["FileOption", "readonly FileOption[]"],
    };
    return types[option.type].join(" | ");
}

function comment(text: string): string {
    return `/** ${text.charAt(0).toUpperCase()}${text.slice(1).replaceAll("*/", "* /")}. */`;
}

function field(option: OptionDefinition): string {
    const facts = [
        option.unit,
        option.low === undefined ? undefined : `${String(option.low)} to ${String(option.high)}`,
        option.default === undefined ? undefined : `default ${option.default}`,
    ].filter((fact) => fact !== undefined);
    const help = facts.length > 0 ? `${option.help} (${facts.join("; ")})` : option.help;
    return `${comment(help)}\n${camelCase(option.name)}?: ${typeOf(option)};`;
}

function optionsType(definition: Definition, common: string): string {
    const named = definition.options.filter(({ operand, answers }) => !operand && !answers);
    return `{\n${[common, ...named.map(field)].join("\n")}\n}`;
}

function nameOf(stage: StageDefinition): string {
    return camelCase(stage.command.slice("wgen-".length));
}

function methods(stage: StageDefinition): string {
    const file = stage.options.some(({ operand }) => operand) ? "file: FileOption, " : "";
    const parameters = `(${file}options?: StageOptions["${nameOf(stage)}"])`;
    const one = `${comment(stage.summary)}\n${nameOf(stage)}${parameters}: World;`;
    const all = `${comment(`${stage.summary}: every world that comes of it`)}
${nameOf(stage)}All${parameters}: World[];`;
    return stage.several ? `${one}\n${all}` : one;
}

const { definitions } = await instantiate(readFileSync(process.argv[2] ?? ""));
const stages = [...definitions.stages, ...definitions.imports].filter((s) => s.makes_worlds);
const seed = `${comment("any text or number; without it, one is drawn")}\nseed?: Seed;`;
const output = `${comment("the file's name, after which others are named")}\noutput?: string;`;
const format = (each: Definition) =>
    `${comment(each.summary)}\n${each.name}: ${optionsType(each, output)};`;

process.stdout.write(`/** Generated from the definitions of the stages and formats. */
import type { FileOption, NamedFile, Numbers, Seed } from "./options.js";
import type { World } from "./world.js";

export interface StageOptions {
${stages.map((stage) => `${nameOf(stage)}: ${optionsType(stage, seed)};`).join("\n")}
}

export interface Starts {
${stages.filter((stage) => stage.starts).map(methods).join("\n")}
}

export interface Filters {
${stages.filter((stage) => stage.needs).map(methods).join("\n")}
}

export interface Formats {
text: Record<string, never>;
binary: Record<string, never>;
${[...definitions.exports, ...definitions.renders].map(format).join("\n")}
}
`);
