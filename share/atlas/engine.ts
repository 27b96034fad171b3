/** The page's end of the Worker. Calls wait their turn here, so that one can be withdrawn. */
import { type Calls, Problem, type Reply, type Request } from "./protocol.js";

declare const atlasWorker: () => void;
declare const atlasModule: { default: string };

interface Job {
    call: keyof Calls;
    values: unknown[];
    resolve(result: unknown): void;
    reject(reason: unknown): void;
}

export class Engine {
    /** Learns of each stage that starts to run. */
    onStage?: (stage: string) => void;
    private readonly worker: Worker;
    private waiting: Job[] = [];
    private running: Job | undefined;
    private dead: Problem | undefined;

    constructor() {
        const source = new Blob([`(${atlasWorker.toString()})()`], { type: "text/javascript" });
        this.worker = new Worker(URL.createObjectURL(source));
        this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
        this.worker.onerror = ({ message }) => {
            this.dead = new Problem(`the generator stopped (${message}); load the page again`);
            for (const job of [this.running, ...this.waiting.splice(0)]) job?.reject(this.dead);
        };
    }

    start() {
        return this.ask(undefined, "start", atlasModule.default);
    }

    ask<Call extends keyof Calls>(
        signal: AbortSignal | undefined,
        call: Call,
        ...values: Parameters<Calls[Call]>
    ): Promise<Awaited<ReturnType<Calls[Call]>>> {
        return new Promise((resolve, reject) => {
            signal?.throwIfAborted();
            if (this.dead) throw this.dead;
            const job: Job = { call, values, resolve, reject };
            signal?.addEventListener("abort", () => this.withdraw(job, signal.reason));
            this.waiting.push(job);
            this.next();
        });
    }

    private withdraw(job: Job, reason: unknown): void {
        this.waiting = this.waiting.filter((other) => other !== job);
        if (job === this.running) this.worker.postMessage("cancel" satisfies Request);
        job.reject(reason);
    }

    private next(): void {
        if (this.running) return;
        const job = (this.running = this.waiting.shift());
        if (!job) return;
        const request: Request = { call: job.call, values: job.values };
        this.worker.postMessage(request);
    }

    private receive(reply: Reply): void {
        if ("stage" in reply) return this.onStage?.(reply.stage);
        const job = this.running;
        this.running = undefined;
        if ("error" in reply) job?.reject(new Problem(reply.error, reply.step));
        else job?.resolve(reply.result);
        this.next();
    }
}
