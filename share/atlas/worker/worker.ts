/** The Worker: it runs the library, and answers one call at a time. */
import { type Formats, instantiate, type Wgen, type World } from "../../../lib/bindings/js/wgen.js";
import { type Calls, type Guide, messageOf, type Probe, Problem } from "../protocol.js";
import type { Recipe, Reply, Request, Words } from "../protocol.js";
import { summarise } from "./summary.js";
import { fromBase64, unpack } from "./unpack.js";
import { Worlds } from "./worlds.js";
import { zip } from "./zip.js";

let cancelling = new AbortController();
let wgen: Wgen;
let worlds: Worlds;
let files: Words = {};
/** The last two that were summarised, as a level and its overworld are. */
let shown: Recipe[] = [];

function reply(message: Reply, transfer: Transferable[] = []): void {
    self.postMessage(message, { transfer });
}

async function worldOf(recipe: Recipe) {
    files = recipe.files;
    worlds.tidy([...shown, recipe]);
    return (await worlds.chain(recipe, cancelling.signal)).at(-1) as World;
}

const calls: Calls = {
    async start(base64) {
        wgen = await instantiate(fromBase64(base64), {
            manualMemory: true,
            readFile: (name) =>
                Object.hasOwn(files, name) ? new TextEncoder().encode(files[name]) : undefined,
        });
        worlds = new Worlds(wgen, (stage) => reply({ stage }));
        return wgen.definitions;
    },

    async hold(stream, source) {
        worlds.hold(stream, await unpack(source));
    },

    streamFile(stream) {
        const parts = worlds.held(stream).map((world) => world.write("binary"));
        return { name: stream.name, blob: new Blob(parts), remarks: [] };
    },

    isMade: (recipe) => worlds.isMade(recipe),

    async summarise(recipe) {
        await worldOf(recipe);
        shown = [...shown.slice(-1), recipe];
        const chain = await worlds.chain(recipe, cancelling.signal);
        const count = recipe.stream ? worlds.held(recipe.stream).length : 1;
        return summarise(wgen.definitions, recipe, chain, count);
    },

    async draw(recipe, options) {
        const named = { ...options, guide: true, output: "view.rgba" };
        const world = await worldOf(recipe);
        const { bytes, beside } = await world.exportAsync("rgba", named, cancelling.signal);
        const guide = JSON.parse(new TextDecoder().decode(beside.get("view.json"))) as Guide;
        const [width, height] = guide.size;
        const pixels = new Uint8ClampedArray(bytes.buffer, bytes.length - 4 * width * height);
        return { image: await createImageBitmap(new ImageData(pixels, width, height)), guide };
    },

    probe: async (recipe, options) =>
        JSON.parse((await worldOf(recipe)).text("probe", options)) as Probe,

    async cell(recipe, [x, y]) {
        const world = await worldOf(recipe);
        const { columns } = world.space;
        const at = x >= 0 && x < columns ? Math.floor(y) * columns + Math.floor(x) : -1;
        return Object.fromEntries(world.layers.map((name) => [name, world.layer(name)[at] ?? 0]));
    },

    async check(recipe, overworld) {
        const outer = overworld && (await worldOf(overworld));
        const world = await worldOf(recipe);
        return world.check({ overworld: outer });
    },

    async write(recipe, format, options, name) {
        const named = format === "binary" || format === "text" ? {} : { ...options, output: name };
        const world = await worldOf(recipe);
        const written = await world.exportAsync(format as keyof Formats, named, cancelling.signal);
        const remarks = [...written.warnings, ...written.notes];
        if (written.beside.size === 0) return { name, blob: new Blob([written.bytes]), remarks };
        const all = new Map(written.bytes.length > 0 ? [[name, written.bytes]] : []);
        const blob = zip([...all, ...written.beside]);
        return { name: name.replace(/(-\{\w+\})?\.\w+$/, ".zip"), blob, remarks };
    },

    lint(recipe, kit) {
        files = recipe.files;
        try {
            return wgen.answer("tiles", { lint: kit });
        } catch (error) {
            return ((error as Error).cause as string | undefined) || messageOf(error);
        }
    },
};

self.onmessage = async ({ data }: MessageEvent<Request>) => {
    if (data === "cancel") return cancelling.abort();
    cancelling = new AbortController();
    try {
        const result = await (calls[data.call] as (...values: unknown[]) => unknown)(
            ...data.values,
        );
        reply({ result }, data.call === "draw" ? [(result as { image: ImageBitmap }).image] : []);
    } catch (error) {
        reply({ error: messageOf(error), step: error instanceof Problem ? error.step : undefined });
    }
};
