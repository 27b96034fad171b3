/** Makes worlds from recipes. It keeps the world after each step, so only what changed runs. */
import type { Options, Wgen, World } from "../../../lib/bindings/js/wgen.js";
import { messageOf, Problem, type Recipe, type Step, type Stream } from "../protocol.js";

const MOST_WORLDS = 200;
const MOST_BYTES = 400 << 20;
const CELL_BYTES = 4;

function streamKey(stream: Stream): string {
    return JSON.stringify([stream.name, stream.version]);
}

/** A key for the world after each step. A file may name another, so any stands for all. */
function keysOf(recipe: Recipe): string[] {
    let key = JSON.stringify(recipe.stream ?? null);
    return recipe.steps.map((step) => {
        const reads = Object.values(step.options).some((name) => Object.hasOwn(recipe.files, name));
        return (key += JSON.stringify([step, reads && recipe.files]));
    });
}

/** Roughly what a world does not share with its input. */
function bytesOf(world: World, input: World | undefined): number {
    const { kind, columns, rows } = world.space;
    const shared = input?.space.kind === kind ? input.layers.length : 0;
    return columns * rows * CELL_BYTES * (1 + Math.max(world.layers.length - shared, 0));
}

export class Worlds {
    /** The least recently used come first. */
    private readonly made = new Map<string, { world: World; bytes: number }>();
    private readonly streams = new Map<string, World[]>();

    constructor(
        private readonly wgen: Wgen,
        private readonly announce: (stage: string) => void,
    ) {}

    hold(stream: Stream, bytes: Uint8Array): void {
        this.streams.set(streamKey(stream), this.wgen.readAll(bytes));
    }

    held(stream: Stream): World[] {
        const worlds = this.streams.get(streamKey(stream));
        if (!worlds) throw new Problem(`a link cannot hold ${stream.name}; drop it here again`);
        return worlds;
    }

    isMade(recipe: Recipe): boolean {
        return keysOf(recipe).every((key) => this.made.has(key));
    }

    /** The stream's world, if there is one, and then the world after each step. */
    async chain(recipe: Recipe, signal: AbortSignal): Promise<World[]> {
        const chain = recipe.stream ? [this.first(recipe.stream)] : [];
        for (const [index, key] of keysOf(recipe).entries()) {
            const kept =
                this.made.get(key) ?? (await this.run(recipe, index, chain.at(-1), signal));
            this.made.delete(key);
            this.made.set(key, kept);
            chain.push(kept.world);
        }
        if (chain.length === 0) throw new Problem("there is no stage to start from");
        return chain;
    }

    /** Frees the oldest, but none of those that lead to these recipes' worlds. */
    tidy(wanted: Recipe[]): void {
        const spared = new Set(wanted.flatMap(keysOf));
        let total = 0;
        for (const { bytes } of this.made.values()) total += bytes;
        for (const [key, { world, bytes }] of this.made) {
            if (total <= MOST_BYTES && this.made.size <= MOST_WORLDS) return;
            if (spared.has(key)) continue;
            world.dispose();
            this.made.delete(key);
            total -= bytes;
        }
    }

    private first(stream: Stream): World {
        const worlds = this.held(stream);
        const world = worlds[stream.world - 1];
        if (!world) throw new Problem(`${stream.name} has worlds 1 to ${worlds.length}`);
        return world;
    }

    private optionsOf({ stage, options }: Step): Options {
        const known = this.wgen.definitions.stages.find(({ name }) => name === stage)?.options;
        const repeats = (name: string) =>
            known?.some((each) => each.name === name && ["texts", "files"].includes(each.type));
        return Object.fromEntries(
            Object.entries(options).map(([name, text]) => [
                name,
                repeats(name) ? text.split("\n") : text,
            ]),
        );
    }

    private async run(
        recipe: Recipe,
        index: number,
        input: World | undefined,
        signal: AbortSignal,
    ) {
        const step = recipe.steps[index] as Step;
        this.announce(step.stage);
        try {
            const world = await (input ?? this.wgen).runAsync(
                step.stage,
                this.optionsOf(step),
                signal,
            );
            return { world, bytes: bytesOf(world, input) };
        } catch (error) {
            const seed = `seed ${input?.seed ?? step.options.seed}: `;
            throw new Problem(messageOf(error).replace(seed, ""), index);
        }
    }
}
