/** Runs one task at a time: a newer one cancels the older. */
export class Latest {
    private controller: AbortController | undefined;

    /** `onChange` learns when it starts and stops being busy. */
    constructor(
        private readonly onError: (error: unknown) => void,
        private readonly onChange?: () => void,
    ) {}

    get busy(): boolean {
        return this.controller !== undefined;
    }

    run(task: (signal: AbortSignal) => Promise<void>): void {
        this.controller?.abort();
        const { signal } = (this.controller = new AbortController());
        this.onChange?.();
        void task(signal)
            .catch((error: unknown) => signal.aborted || this.onError(error))
            .then(() => {
                if (signal.aborted) return;
                this.controller = undefined;
                this.onChange?.();
            });
    }

    cancel(): void {
        this.controller?.abort();
        this.controller = undefined;
        this.onChange?.();
    }
}

export async function pause(signal: AbortSignal, milliseconds: number): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    signal.throwIfAborted();
}
