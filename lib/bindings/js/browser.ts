/** The package in a browser or a Worker. */
import { type Host, instantiate, type Wgen, WgenError } from "./wgen.js";

export * from "./wgen.js";

/** Fetches wgen.wasm, which lies beside this file, and starts it. */
export async function load(host: Host = {}): Promise<Wgen> {
    const response = await fetch(new URL("wgen.wasm", import.meta.url));
    if (!response.ok) throw new WgenError("io", `cannot fetch ${response.url}`);
    return instantiate(await response.arrayBuffer(), host);
}
