/** A world as the viewer knows it, and the pictures that wgen has drawn of it. */
import type { Engine } from "../engine.js";
import { Memo } from "../memo.js";
import type { Box, Guide, Pair, Recipe, Row, Summary, Words } from "../protocol.js";
import { same } from "../recipes.js";
import type { Shape } from "./camera.js";

export interface Scene {
    recipe: Recipe;
    summary: Summary;
    look: Words;
    /** It stands in for a world that is still being made. */
    draft?: boolean;
}

export interface Spot {
    table: string;
    as: string;
    row: Row;
    box: Box;
}

/** A picture of part of a scene. Its boxes are in widths of the whole. */
export interface Frame {
    image: CanvasImageSource;
    box: Box;
    spots: Spot[];
    legend: Guide["legend"];
    /** The side of a globe that it shows. */
    at?: string;
}

const KEPT_PICTURES = 12;
const MEASURED_WIDTH = 4096;
/** How far each kind of picture is worth enlarging, in CSS pixels. */
const WIDEST = { tile: 96, cell: 16, link: 400, globe: 12_000, any: 100_000 };

/** Whether they differ only in edits or history, so that one's picture can stand for the other's. */
export function areKin(a: Scene, b: Scene): boolean {
    const rest = ({ recipe, look }: Scene) => [
        recipe.stream,
        recipe.steps.filter(({ stage }) => stage !== "edit" && stage !== "realms"),
        look,
    ];
    return same(rest(a), rest(b));
}

export function frameOf(
    image: CanvasImageSource,
    guide: Guide,
    tables: Summary["tables"],
    at?: string,
): Frame {
    const placed = (box: Box) =>
        box.map((value, side) => (value + (guide.corner[side % 2] ?? 0)) / guide.whole[0]) as Box;
    const spots = guide.spots.flatMap(({ table, as, row, box }) => {
        const found = tables[table]?.[row];
        // A realm's name sprawls over its places.
        if (table === "realm") as = "area";
        return found ? [{ table, as, row: found, box: placed(box) }] : [];
    });
    return { image, box: placed([0, 0, ...guide.size]), spots, legend: guide.legend, at };
}

/** So that coming back to a view, or undoing a change, need not wait. */
const pictures = new Memo<{ image: ImageBitmap; guide: Guide }>(KEPT_PICTURES);

export function isDrawn(scene: Scene, options: Words): boolean {
    return pictures.has([scene.recipe, scene.look, options]);
}

export async function drawFrame(
    engine: Engine,
    signal: AbortSignal,
    scene: Scene,
    options: Words,
): Promise<Frame> {
    const all = { ...scene.look, ...options };
    const draw = () => engine.ask(signal, "draw", scene.recipe, all);
    const { image, guide } = await pictures.get([scene.recipe, scene.look, options], draw);
    signal.throwIfAborted();
    return frameOf(image, guide, scene.summary.tables, options.at);
}

/** The point of the picture at which a place lies; on a globe, its longitude and latitude. */
export async function locate(engine: Engine, signal: AbortSignal, scene: Scene, place: Row) {
    if (scene.look.projection === "globe") return [Number(place.x), Number(place.y)] as Pair;
    const options = { ...measuring(scene), position: `${place.x},${place.y}` };
    const { pixel = [0, 0] } = await engine.ask(signal, "probe", scene.recipe, options);
    return pixel.map((value) => value / MEASURED_WIDTH) as Pair;
}

function measuring(scene: Scene): Words {
    return { ...scene.look, width: String(MEASURED_WIDTH), window: "1x1" };
}

function widestOf({ space, columns, layers, tables }: Summary): number {
    if (layers.includes("tile")) return columns * WIDEST.tile;
    if (space === "grid") return columns * WIDEST.cell;
    const spaced = Math.sqrt((tables.node ?? tables.room ?? []).length) * WIDEST.link;
    if (space === "cube") return Math.max(4 * columns * WIDEST.cell, WIDEST.globe, 4 * spaced);
    return 2 * spaced;
}

export async function measure(engine: Engine, signal: AbortSignal, scene: Scene): Promise<Shape> {
    const { summary } = scene;
    const probe = await engine.ask(signal, "probe", scene.recipe, measuring(scene));
    const globe = scene.look.projection === "globe";
    const height = probe.whole[1] / probe.whole[0];
    const start = summary.tables.node?.find(({ role }) => role === "start");
    const middle: Pair = globe ? (probe.at ?? [0, 0]) : [0.5, height / 2];
    return {
        space: globe ? "globe" : summary.space,
        height,
        radius: probe.scale / MEASURED_WIDTH,
        home: start && !globe ? await locate(engine, signal, scene, start) : middle,
        widest: Math.min(widestOf(summary), WIDEST.any / Math.max(height, 1)),
        spreads: summary.space === "cube",
    };
}
