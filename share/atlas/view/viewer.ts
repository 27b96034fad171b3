/**
 * The map. Whenever the camera rests, wgen draws just what is on the screen, so it is sharp at any
 * zoom; until then the last picture is stretched, over a small one of the whole.
 */
import { element } from "../dom.js";
import type { Engine } from "../engine.js";
import { Latest, pause } from "../latest.js";
import type { Box, Pair, Probe, Row, Words } from "../protocol.js";
import { same } from "../recipes.js";
import { site } from "../site.js";
import { type Camera, Lens, type Shape } from "./camera.js";
import { Globe } from "./globe.js";
import {
    areKin,
    drawFrame,
    type Frame,
    frameOf,
    isDrawn,
    locate,
    measure,
    type Scene,
    type Spot,
} from "./scene.js";
import { middleOf } from "./spots.js";

const REST_MILLISECONDS = 120;
const BASE_MILLISECONDS = 300;
const MOST_RATIO = 2;
const MOST_PIXELS = 5e6;
const COARSE_RATIO = 0.3;
const DRAFT_RATIO = 0.6;
const BASE_PIXELS = 300_000;
const GLOBE_MAP_WIDTH = "1024";
const PLACE_SPACING = 170; // CSS pixels, when the camera goes to one

export class Viewer {
    onMove?: (camera: Camera) => void;
    onError?: (error: unknown) => void;
    /** A picture has come, or drawing has started or stopped. */
    onChange?: () => void;
    /** Draws over the picture, and gives any spots that it adds. */
    decorate?: (pen: CanvasRenderingContext2D, spots: Spot[]) => Spot[];
    /** The place that `reveal` goes to. */
    marked?: () => Row | undefined;
    /** Those of the last painting, on the screen. */
    spots: Spot[] = [];
    /** The picture is not of the world that is asked for. */
    old = false;
    frame: Frame | undefined;
    scene: Scene | undefined;

    private shape: Shape | undefined;
    private camera: Camera | undefined;
    private base: Frame | Globe | undefined;
    private revealing: "always" | "if hidden" | undefined;
    private retired = false;
    private painting = false;
    private drawn: (() => void) | undefined;
    private readonly backing = new Latest((error) => this.onError?.(error));
    private readonly drawing = new Latest(
        (error) => this.onError?.(error),
        () => {
            if (!this.drawing.busy) this.drawn?.();
            this.onChange?.();
        },
    );

    constructor(
        readonly canvas: HTMLCanvasElement,
        private readonly engine: Engine,
    ) {
        new ResizeObserver(() => {
            this.paint();
            this.redraw(REST_MILLISECONDS);
        }).observe(canvas);
    }

    get busy(): boolean {
        return this.drawing.busy;
    }

    get lens(): Lens | undefined {
        const { clientWidth, clientHeight } = this.canvas;
        const size: Pair = [Math.max(clientWidth, 1), Math.max(clientHeight, 1)];
        return this.shape && new Lens(this.shape, size, this.camera);
    }

    clear(): void {
        this.drawing.cancel();
        this.backing.cancel();
        this.scene = this.shape = this.frame = this.base = undefined;
        this.old = false;
        this.paint();
    }

    /** Keeps the picture, as that of a world that is being replaced. */
    retire(): void {
        this.drawing.cancel();
        this.backing.cancel();
        this.retired = true;
        this.old = this.frame !== undefined;
    }

    /** Shows the picture that wgen-atlas drew, until there is a scene. */
    async showPoster(signal: AbortSignal): Promise<void> {
        const { poster, ids = [], space = "" } = site;
        const image = element("img", { src: "map.png" });
        const loaded = await image.decode().then(
            () => true,
            () => false,
        );
        if (!poster || !loaded || signal.aborted || this.scene) return;
        const height = poster.whole[1] / poster.whole[0];
        const frame = frameOf(image, poster, { node: ids.map((id) => ({ id })) });
        const start = frame.spots.find(({ row }) => String(row.id) === site.start);
        const home = middleOf((start ?? frame).box);
        this.shape = {
            space,
            height,
            home,
            radius: 0,
            widest: Infinity,
            spreads: space === "cube",
        };
        this.frame = this.base = frame;
        this.paint();
        this.onChange?.();
    }

    /** Settles when it has been drawn. */
    async show(signal: AbortSignal, scene: Scene): Promise<void> {
        const shape = await measure(this.engine, signal, scene);
        const sharp = this.frame && !this.scene; // the poster
        if (shape.space !== this.shape?.space) this.frame = undefined;
        this.old = this.frame !== undefined && !sharp;
        const kin = this.frame && this.scene && areKin(this.scene, scene);
        this.retired = false;
        this.scene = scene;
        this.shape = shape;
        this.backing.cancel();
        this.base = undefined;
        this.redraw(0, !sharp && !kin && !scene.summary.layers.includes("tile"));
        await new Promise<void>((resolve) => (this.drawn = resolve));
        signal.throwIfAborted();
    }

    /** Takes the camera that the state has. */
    aim(camera: Camera | undefined): void {
        if (same(camera, this.camera)) return;
        this.camera = camera;
        this.repaint();
        this.redraw(REST_MILLISECONDS);
    }

    move(to: (lens: Lens) => Camera): void {
        const { lens } = this;
        if (!lens) return;
        const camera = to(lens);
        this.aim(camera);
        this.onMove?.(camera);
    }

    /** Brings the marked place to the middle, as soon as there is a map. */
    reveal(when: "always" | "if hidden"): void {
        this.revealing = when;
        this.redraw(0);
    }

    /** What lies at a point of the screen. */
    async probe(signal: AbortSignal | undefined, point: Pair): Promise<Probe | undefined> {
        const { scene, lens } = this;
        if (!scene || !lens || scene.draft) return undefined;
        const view = lens.window(1);
        const [left = 0, top = 0] = (view.corner ?? "").split(",").map(Number);
        // A window on anything but a globe starts where the picture does.
        const origin = lens.globe ? [left, top] : [Math.max(left, 0), Math.max(top, 0)];
        const pixel = lens
            .toPicture(point)
            .map((v, at) => v * Number(view.width) - (origin[at] ?? 0));
        const options = { ...scene.look, ...view, pixel: pixel.map((v) => v.toFixed(2)).join(",") };
        return this.engine.ask(signal, "probe", scene.recipe, options);
    }

    repaint(): void {
        if (this.painting) return;
        this.painting = true;
        requestAnimationFrame(() => {
            this.painting = false;
            this.paint();
        });
    }

    private redraw(delay: number, coarseFirst = false): void {
        const { scene } = this;
        if (!scene) return;
        this.drawing.run(async (signal) => {
            if (delay) await pause(signal, delay);
            await this.goToMarked(signal, scene);
            const lens = this.lens as Lens;
            const passes = this.ratios(lens, scene, coarseFirst).map((ratio): Words => ({
                ...lens.window(ratio),
                ...(ratio < 1 ? { bare: "yes" } : { "sign-scale": ratio.toFixed(3) }),
            }));
            const best = passes.map((options) => isDrawn(scene, options)).lastIndexOf(true);
            for (const options of passes.slice(Math.max(best, 0))) {
                this.frame = await drawFrame(this.engine, signal, scene, options);
                this.old = this.retired;
                this.paint();
                this.onChange?.();
            }
            if (scene.draft || this.base) return;
            this.backing.run(async (signal) => {
                if (!lens.globe) await pause(signal, BASE_MILLISECONDS);
                this.base = await this.drawBase(signal, scene, lens);
                this.repaint();
            });
        });
    }

    /** The passes, in pixels to a CSS pixel. */
    private ratios({ size }: Lens, scene: Scene, coarseFirst: boolean): number[] {
        if (scene.draft) return [DRAFT_RATIO];
        const most = Math.min(MOST_RATIO, Math.sqrt(MOST_PIXELS / (size[0] * size[1])));
        const fine = Math.max(Math.min(devicePixelRatio, most), 1);
        return [...(coarseFirst ? [COARSE_RATIO] : []), ...(fine > 1.3 ? [1] : []), fine];
    }

    private async drawBase(signal: AbortSignal, scene: Scene, lens: Lens): Promise<Frame | Globe> {
        if (lens.globe) {
            const map = { projection: "equirectangular", width: GLOBE_MAP_WIDTH, bare: "yes" };
            return new Globe(
                (await drawFrame(this.engine, signal, scene, map)).image as ImageBitmap,
            );
        }
        const width = Math.ceil(Math.sqrt(BASE_PIXELS / lens.shape.height));
        const window = `${width}x${Math.ceil(width * lens.shape.height) + 1}`;
        return drawFrame(this.engine, signal, scene, { width: String(width), window, bare: "yes" });
    }

    private async goToMarked(signal: AbortSignal, scene: Scene): Promise<void> {
        const place =
            this.revealing && !scene.draft && scene.summary.tables.node && this.marked?.();
        if (!place) return;
        const [x, y] = await locate(this.engine, signal, scene, place);
        const lens = this.lens as Lens;
        const inView = lens.toScreen([x, y]).every((v, at) => v > 0 && v < (lens.size[at] ?? 0));
        const always = this.revealing === "always";
        this.revealing = undefined;
        if (!always && inView && !lens.globe) return;
        const spread = lens.shape.spreads && !lens.globe ? 2 : 1;
        const close = spread * PLACE_SPACING * Math.sqrt(scene.summary.tables.node?.length ?? 0);
        const width = Math.max(lens.camera.width, always ? close : 0);
        this.camera = { space: lens.shape.space, x, y, width };
        this.onMove?.(this.camera);
        this.paint();
    }

    private paint(): void {
        const { canvas, lens, frame, base } = this;
        const [width, height] = [canvas.clientWidth, canvas.clientHeight];
        canvas.width = Math.round(width * devicePixelRatio);
        canvas.height = Math.round(height * devicePixelRatio);
        this.spots = [];
        const pen = canvas.getContext("2d");
        if (!pen || !lens) return;
        const placed = ([left, top, right, bottom]: Box): Box => [
            ...lens.toScreen([left, top]),
            ...lens.toScreen([right, bottom]),
        ];
        // On whole pixels, so that a picture that was drawn for this camera is not resampled.
        const paste = ({ image, box }: Frame) => {
            const [left, top, right, bottom] = placed(box).map((v) => v * devicePixelRatio) as Box;
            const size = [right - left, bottom - top].map(Math.round) as Pair;
            pen.drawImage(image, Math.round(left), Math.round(top), ...size);
        };
        const turned = lens.globe && frame?.at !== lens.window(1).at && base instanceof Globe;
        if (base instanceof Globe)
            pen.drawImage(base.turned(lens), 0, 0, canvas.width, canvas.height);
        else if (base) paste(base);
        if (!frame || turned) return;
        paste(frame);
        pen.scale(devicePixelRatio, devicePixelRatio);
        const spots = frame.spots.map((spot) => ({ ...spot, box: placed(spot.box) }));
        this.spots = [...spots, ...(this.decorate?.(pen, spots) ?? [])];
    }
}
