/** The WebAssembly module: its memory, its imports, and one context in it. */
import { breathe, suspending, suspendable } from "./pause.js";
import { statuses, WgenError } from "./error.js";

/** What a program may supply to `load`. */
export interface Host {
    /** Called often while a stage runs; `total` is 0 if unknown. Returning true cancels. */
    onProgress?: (activity: string, done: number, total: number) => unknown;
    /** Gives the bytes of a file that an option names. Under Node, files come from the disk. */
    readFile?: (name: string) => Uint8Array | undefined;
    /** Worlds stay in the module until they are disposed of, and so keep sharing their cells. */
    manualMemory?: boolean;
}

/** Text and bytes are copied in for the length of a call; a list of texts ends with NULL. */
export type Argument = number | string | Uint8Array | readonly string[];

const WORD_BYTES = 4;
const SLOT_BYTES = 32;
const BAD_DESCRIPTOR = 8;
const PAUSE = 2;
const MILLISECONDS_BETWEEN_PAUSES = 25;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function encode(text: string | Uint8Array): Uint8Array {
    return typeof text === "string" ? encoder.encode(text) : text;
}

export function decode(bytes: Uint8Array): string {
    return decoder.decode(bytes);
}

export class Module {
    /** Two places for a call to store what it gives. */
    first = 0;
    second = 0;
    private exports!: WebAssembly.Exports;
    private context = 0;
    private busy = false;
    private pausing: { signal: AbortSignal; last: number } | undefined;
    private thrown: unknown[] = [];

    private constructor(readonly host: Host) {}

    static async start(code: BufferSource | WebAssembly.Module, host: Host): Promise<Module> {
        const module = new Module(host);
        const compiled =
            code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code);
        module.exports = (await WebAssembly.instantiate(compiled, module.imports())).exports;
        module.invoke("_initialize");
        module.first = module.allocate(2 * SLOT_BYTES);
        module.second = module.first + SLOT_BYTES;
        module.context = module.call("js_open");
        return module;
    }

    /** Stale after any call, since memory may grow. */
    get buffer(): ArrayBuffer {
        return (this.exports.memory as WebAssembly.Memory).buffer;
    }

    word(address: number, index = 0): number {
        return new DataView(this.buffer).getUint32(address + index * WORD_BYTES, true);
    }

    text(address: number): string {
        const bytes = new Uint8Array(this.buffer, address);
        return decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** The texts that a function of wgen.h gives for 0, 1, 2 and so on, until NULL. */
    texts(name: string, ...leading: Argument[]): string[] {
        const texts: string[] = [];
        for (let at; (at = this.call(name, ...leading, texts.length));) texts.push(this.text(at));
        return texts;
    }

    /** Calls a function of wgen.h, named without its prefix. */
    call(name: string, ...values: Argument[]): number {
        const held: number[] = [];
        try {
            return this.invoke(`wgen_${name}`, ...values.map((value) => this.place(value, held)));
        } finally {
            for (const address of held) this.invoke("wgen_js_free", address);
        }
    }

    /** Calls one that takes the context and gives a status, and throws if it fails. */
    work(name: string, ...values: Argument[]): void {
        this.begin();
        let code;
        try {
            code = this.call(name, this.context, ...values);
        } finally {
            this.busy = false;
        }
        this.conclude(code);
    }

    /** The same, but it lets other tasks run, and stops when the signal is aborted. */
    async workAsync(signal: AbortSignal, name: string, ...values: Argument[]): Promise<void> {
        await breathe();
        if (signal.aborted) throw new WgenError("cancelled", "cancelled");
        const work = suspendable(this.exports[`wgen_${name}`]);
        if (!work) return this.work(name, ...values);
        const held: number[] = [];
        let code;
        this.begin();
        try {
            this.pausing = { signal, last: performance.now() };
            code = await work(this.context, ...values.map((value) => this.place(value, held)));
        } finally {
            this.pausing = undefined;
            this.busy = false;
            for (const address of held) this.invoke("wgen_js_free", address);
        }
        this.conclude(code);
    }

    remarks(kind: "warning" | "note"): string[] {
        return this.texts(kind, this.context);
    }

    /** Copies of the last call's result, and of the files beside it, with their names. */
    results(): [string, Uint8Array][] {
        const results: [string, Uint8Array][] = [];
        for (;;) {
            const at = this.call("result", this.context, results.length, this.first, this.second);
            if (!at) return results;
            const bytes = new Uint8Array(this.buffer, at, this.word(this.second)).slice();
            results.push([this.text(this.word(this.first)), bytes]);
        }
    }

    result(): Uint8Array {
        return this.results()[0]?.[1] ?? new Uint8Array();
    }

    private begin(): void {
        if (this.busy)
            throw new WgenError("usage", "a callback cannot call wgen, nor can calls overlap");
        this.busy = true;
    }

    private conclude(code: number): void {
        const status = statuses[code] ?? "bad-input";
        if (this.thrown.length > 0) throw this.thrown.splice(0)[0];
        if (status !== "ok")
            throw new WgenError(status, this.text(this.call("message", this.context)));
    }

    /** Addresses past 2 GB come back negative. */
    private invoke(name: string, ...values: number[]): number {
        return (this.exports[name] as (...values: number[]) => number)(...values) >>> 0;
    }

    private allocate(size: number): number {
        const address = this.invoke("wgen_js_allocate", size);
        if (!address) throw new WgenError("no-memory", "out of memory");
        return address;
    }

    private copyIn(bytes: Uint8Array): number {
        const address = this.allocate(bytes.length + 1);
        const copy = new Uint8Array(this.buffer, address, bytes.length + 1);
        copy.set(bytes);
        copy[bytes.length] = 0;
        return address;
    }

    private place(value: Argument, held: number[]): number {
        if (typeof value === "number") return value;
        if (typeof value === "string" && value.includes("\0"))
            throw new WgenError("usage", "a name or a value cannot hold a zero byte");
        const bytes =
            typeof value === "string" || value instanceof Uint8Array
                ? encode(value)
                : new Uint8Array(
                      Uint32Array.of(...value.map((v) => this.place(v, held)), 0).buffer,
                  );
        const address = this.copyIn(bytes);
        held.push(address);
        return address;
    }

    /** An exception must not unwind the module's stack, so it waits for the call to end. */
    private guarded(callback: () => number, failure: number): number {
        try {
            return callback();
        } catch (error) {
            this.thrown.push(error);
            return failure;
        }
    }

    private imports(): WebAssembly.Imports {
        const progress = (activity: number, done: number, total: number) =>
            this.guarded(() => {
                const { pausing } = this;
                if (this.host.onProgress?.(this.text(activity), done, total) === true) return 1;
                const due =
                    pausing && performance.now() > pausing.last + MILLISECONDS_BETWEEN_PAUSES;
                return due ? PAUSE : 0;
            }, 1);
        const pause = suspending(async () => {
            await breathe();
            if (this.pausing) this.pausing.last = performance.now();
            return Number(this.pausing?.signal.aborted);
        });
        const read = (name: number, size: number) =>
            this.guarded(() => {
                const bytes = this.host.readFile?.(this.text(name >>> 0));
                if (!bytes) return 0;
                new DataView(this.buffer).setUint32(size, bytes.length, true);
                return this.copyIn(bytes);
            }, 0);
        // The clock serves only to draw seeds, and a browser's is too coarse for that.
        const clock = (_clock: number, _precision: bigint, time: number) => {
            const chance = BigInt(Math.floor(Math.random() * Number.MAX_SAFE_INTEGER));
            new DataView(this.buffer).setBigUint64(time, chance, true);
            return 0;
        };
        const system = new Proxy(
            {},
            { get: (_, name) => (name === "clock_time_get" ? clock : () => BAD_DESCRIPTOR) },
        );
        return { host: { progress, pause, read }, wasi_snapshot_preview1: system };
    }
}
