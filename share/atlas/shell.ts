/** Commands, for a POSIX shell. */
import type { OptionDefinition, Words } from "./protocol.js";

export function quoted(word: string): string {
    return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A file's name as an operand. */
export function operand(name: string): string {
    return quoted(name.startsWith("-") ? `./${name}` : name);
}

export function optionWords(options: Words, known: OptionDefinition[]): string[] {
    return Object.entries(options).map(([name, value]) =>
        known.some((option) => option.name === name && option.type === "switch")
            ? `--${name}`
            : `--${name} ${quoted(value)}`,
    );
}
