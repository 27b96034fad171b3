/** The package under Node. */
import { existsSync, readFileSync } from "node:fs";
import { type Host, instantiate, type Wgen } from "./wgen.js";

export * from "./wgen.js";

function readFile(name: string): Uint8Array | undefined {
    return existsSync(name) ? readFileSync(name) : undefined;
}

/** Reads wgen.wasm, which lies beside this file, and starts it. */
export async function load(host: Host = {}): Promise<Wgen> {
    return instantiate(readFileSync(new URL("wgen.wasm", import.meta.url)), { readFile, ...host });
}
