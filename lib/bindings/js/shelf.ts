/**
 * Where worlds are kept. The collector cannot see into WebAssembly's memory, and finalizers wait
 * for the event loop. So only the worlds that were used last stay in there; an older one becomes
 * its stream, in an array that the collector frees, and is read again if it is wanted.
 */
import { WgenError } from "./error.js";
import type { Module } from "./module.js";

const MOST_WORLDS = 24;
const MOST_BYTES = 256 << 20;
const FEWEST_WORLDS = 3; // a level, its overworld, and what comes of them

/** Either `address` or `stream` is set, until the world is disposed of. */
export interface Kept {
    address?: number;
    stream?: Uint8Array;
}

export class Shelf {
    /** Each world's rough size, oldest first. */
    private readonly sizes = new Map<Kept, number>();

    constructor(readonly module: Module) {}

    add(address: number): Kept {
        const kept = { address };
        this.sizes.set(kept, this.module.call("size", address));
        return kept;
    }

    /** Valid until the next `tidy`. */
    addressOf(kept: Kept): number {
        if (kept.stream) {
            this.module.work("read", kept.stream, kept.stream.length, this.module.first);
            kept.address = this.module.word(this.module.first);
            delete kept.stream;
        }
        if (!kept.address) throw new WgenError("usage", "the world has been disposed of");
        const size = this.sizes.get(kept) ?? this.module.call("size", kept.address);
        this.sizes.delete(kept);
        this.sizes.set(kept, size);
        return kept.address;
    }

    remove(kept: Kept): void {
        this.module.call("release", kept.address ?? 0);
        this.sizes.delete(kept);
        delete kept.address;
        delete kept.stream;
    }

    /** Moves the oldest out. It replaces what the last call left in the context. */
    tidy(): void {
        if (this.module.host.manualMemory) return;
        let bytes = 0;
        for (const size of this.sizes.values()) bytes += size;
        for (const [kept, size] of this.sizes) {
            const count = this.sizes.size;
            if (count <= FEWEST_WORLDS || (count <= MOST_WORLDS && bytes <= MOST_BYTES)) return;
            this.module.work("write", kept.address ?? 0, "binary", 0, 0, 0);
            const stream = this.module.result();
            this.remove(kept);
            kept.stream = stream;
            bytes -= size;
        }
    }
}
