/** What wgen-atlas wrote beside the page. */
import type { Engine } from "./engine.js";
import { type Guide, Problem, type Recipe, type Step, type Stream } from "./protocol.js";

interface Site {
    /** Each a stage, then names and values. Otherwise the world is `stored`, or there is none. */
    steps?: string[][];
    stored?: boolean;
    /** The nodes whose levels are stored. */
    levels?: number[];
    /** The guide to map.png, and the id of the node in each row. */
    poster?: Guide;
    ids?: number[];
    space?: string;
    start?: string;
    kits: Record<string, string | undefined>;
    width?: number;
    levelWidth?: number;
    style?: string;
    palette?: string;
    ownPalette?: string;
}

declare const atlasSite: Site;
export const site = atlasSite;
export const OWN_PALETTE = "map.palette";
const STORED = "site";

function stepOf([stage = "", ...words]: string[]): Step {
    const options = new Map<string, string>();
    for (let at = 0; at < words.length; at += 2) {
        const [name = "", value = ""] = words.slice(at);
        options.set(name, options.has(name) ? `${options.get(name)}\n${value}` : value);
    }
    return { stage, options: Object.fromEntries(options) };
}

function storedRecipe(name: string): Recipe {
    return { stream: { name: `${name}.wgen`, version: STORED, world: 1 }, steps: [], files: {} };
}

export const siteWorld: Recipe | undefined = site.stored
    ? storedRecipe("world")
    : site.steps && { steps: site.steps.map(stepOf), files: {} };

export function storedLevel(node: number): Recipe | undefined {
    return site.levels?.includes(node) ? storedRecipe(`level-${node}`) : undefined;
}

/** A script runs just before its own load event, so that each gets its own strips. */
function readScript(path: string): Promise<string[]> {
    const script = Object.assign(document.createElement("script"), { src: path });
    const missing = new Problem(`${path} is missing or damaged; write the atlas again`);
    return new Promise<string[]>((resolve, reject) => {
        script.addEventListener("strips", (event) =>
            resolve((event as CustomEvent<string[]>).detail),
        );
        script.onload = script.onerror = () => reject(missing);
        document.head.append(script);
    }).finally(() => script.remove());
}

Object.assign(window, {
    atlasStream: (detail: string[]) =>
        document.currentScript?.dispatchEvent(new CustomEvent("strips", { detail })),
});

const loaded = new Set<string>();

/** Gives the Worker a stream of the site's, unless it has it. */
export async function loadStream(engine: Engine, stream: Stream | undefined): Promise<void> {
    if (stream?.version !== STORED || loaded.has(stream.name)) return;
    const node = /^level-(\d+)\./.exec(stream.name)?.[1];
    const strips = await readScript(node ? `levels/${node}.js` : "world.js");
    await engine.ask(undefined, "hold", stream, strips);
    loaded.add(stream.name);
}
