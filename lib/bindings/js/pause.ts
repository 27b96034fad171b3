/** Suspending WebAssembly in the middle of a call, in engines that can (promise integration). */
const engine = WebAssembly as {
    Suspending?: new (callback: () => Promise<number>) => WebAssembly.ImportValue;
    promising?: (exported: unknown) => (...values: number[]) => Promise<number>;
};

/** An import that waits. Where there can be none, it is never called. */
export function suspending(callback: () => Promise<number>): WebAssembly.ImportValue {
    return engine.Suspending ? new engine.Suspending(callback) : callback;
}

/** An export that may call such an import; undefined where there can be none. */
export function suspendable(exported: unknown) {
    return engine.promising?.(exported);
}

/** Lets waiting messages in. A timer would add milliseconds. */
export function breathe(): Promise<void> {
    const { port1, port2 } = new MessageChannel();
    return new Promise((resolve) => {
        port1.onmessage = () => {
            port1.close();
            resolve();
        };
        port2.postMessage(0);
    });
}
