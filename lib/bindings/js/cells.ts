/** Layers and columns, copied out of the module whole. */
import type { Argument, Module } from "./module.js";

export type NumberCells =
    | Uint8Array
    | Uint16Array
    | Uint32Array
    | Int32Array
    | Float32Array
    | Float64Array;
export type Cells = NumberCells | string[];

/** The first types of wgen_type; the rest follow. */
const plain = [Uint8Array, Uint16Array, Uint32Array, Int32Array, Float32Array];
const FIX = 5;
const STR = 6;
export const GLYPH = 7;
const MILLION = 1e6;

/** `call` is "layer" or "column". A glyph is its character's code. */
export function readCells(
    module: Module,
    call: string,
    world: number,
    ...names: Argument[]
): { type: number; cells: Cells } {
    const at = module.call(call, world, ...names, module.first, module.second);
    const type = module.word(module.first);
    const count = module.word(module.second);
    if (type === FIX) {
        const millionths = new BigInt64Array(module.buffer, at, count);
        return { type, cells: Float64Array.from(millionths, (cell) => Number(cell) / MILLION) };
    }
    if (type === STR) {
        const texts = module.call("texts", world, 0);
        const known: string[] = [];
        const text = (place: number) => (known[place] ??= module.text(module.word(texts, place)));
        return { type, cells: Array.from(new Uint32Array(module.buffer, at, count), text) };
    }
    return { type, cells: new (plain[type] ?? Uint8Array)(module.buffer, at, count).slice() };
}
