/** Sixteen seeds side by side. */
import { changes, element, fill, part } from "../dom.js";
import { Latest } from "../latest.js";
import { messageOf, type Recipe } from "../protocol.js";
import { draftOf, seedAfter, seedOf, withSeed } from "../recipes.js";
import { lookOf } from "../look.js";
import type { Session } from "../session.js";
import { outerRecipe } from "../state.js";

const SEEDS = 16;
const MOST_WIDTH = 520;

async function drawSeed(
    session: Session,
    signal: AbortSignal,
    recipe: Recipe,
    canvas: HTMLCanvasElement,
) {
    const { engine } = session;
    const quick = draftOf(recipe) ?? recipe;
    const look = lookOf(session.state, await engine.ask(signal, "summarise", quick));
    const width = Math.min(
        Math.ceil((canvas.clientWidth || MOST_WIDTH) * devicePixelRatio),
        MOST_WIDTH,
    );
    const options = { ...look, width: String(width), "no-labels": "yes" };
    const { image } = await engine.ask(signal, "draw", quick, options);
    Object.assign(canvas, { width: image.width, height: image.height, className: "drawn" });
    canvas.getContext("2d")?.drawImage(image, 0, 0);
}

export function sheet(session: Session): () => void {
    const { store } = session;
    const box = part("sheet");
    const changed = changes();
    const drawing = new Latest(
        (error) => session.complain(messageOf(error)),
        () => (box.ariaBusy = String(drawing.busy)),
    );
    const close = (seed?: string) => {
        const world = seed === undefined ? store.state.world : withSeed(store.state.world, seed);
        store.go({ world, sheet: false, place: undefined });
        part("map").focus();
    };
    box.onkeydown = ({ key }) => key === "Escape" && close();

    return () => {
        const { state } = store;
        if (!changed(state.sheet, state.world, state.after, state.look)) return;
        box.hidden = !state.sheet;
        part("stage").classList.toggle("sheet", state.sheet);
        if (!state.sheet) return drawing.cancel();
        const recipe = outerRecipe(state);
        const cards = Array.from({ length: SEEDS }, (_, count) => {
            const seed = seedAfter(seedOf(recipe) || "0", count);
            const canvas = element("canvas");
            const caption = element("span", {}, `Seed ${seed}`);
            const card = element(
                "button",
                { type: "button", onclick: () => close(seed) },
                canvas,
                caption,
            );
            return { seed, canvas, caption, card };
        });
        fill(box, ...cards.map(({ card }) => card));
        drawing.run(async (signal) => {
            for (const { seed, canvas, caption } of cards) {
                await drawSeed(session, signal, withSeed(recipe, seed), canvas).catch(
                    (error: unknown) => {
                        signal.throwIfAborted();
                        caption.append(`: ${messageOf(error)}`);
                    },
                );
            }
        });
    };
}
