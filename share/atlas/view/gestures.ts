/** Turns the pointer and the keys into moves of the camera, taps and drags. */
import type { Pair } from "../protocol.js";
import type { Spot } from "./scene.js";
import { spotAt } from "./spots.js";
import type { Viewer } from "./viewer.js";

export interface Drag {
    move(point: Pair): void;
    /** Without a point, it was called off. */
    end(point?: Pair, spot?: Spot): void;
}

export interface Hand {
    point(point: Pair | undefined, spot?: Spot): void;
    tap(point: Pair, spot?: Spot): void;
    /** Takes a drag that would otherwise move the map. */
    grab(point: Pair, spot?: Spot): Drag | undefined;
    escape(): void;
}

export const ZOOM_STEP = 1.6;
const PAN_STEP = 80;
const FINE_PAN_STEP = 8;
const WHEEL_NOTCH = { pixels: 120, lines: 3 };
const REACH = { mouse: 6, finger: 16 };
const SLOP = { mouse: 4, finger: 10 };
const ARROWS: Record<string, Pair | undefined> = {
    ArrowLeft: [1, 0],
    ArrowRight: [-1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
};

const apart = (a: Pair, b: Pair) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function listenToPointers(viewer: Viewer, hand: Hand): void {
    const { canvas } = viewer;
    const pointers = new Map<number, Pair>();
    let press: { point: Pair; spot?: Spot; moved: boolean; drag?: Drag } | undefined;
    const pointOf = (event: MouseEvent): Pair => {
        const { left, top } = canvas.getBoundingClientRect();
        return [event.clientX - left, event.clientY - top];
    };
    const kindOf = (event: PointerEvent) => (event.pointerType === "mouse" ? "mouse" : "finger");
    const spotOf = (event: PointerEvent) =>
        spotAt(viewer.spots, pointOf(event), REACH[kindOf(event)]);

    canvas.onpointerdown = (event) => {
        if (event.button !== 0) return;
        canvas.classList.add("pointed");
        canvas.setPointerCapture(event.pointerId);
        pointers.set(event.pointerId, pointOf(event));
        press?.drag?.end();
        press = { point: pointOf(event), spot: spotOf(event), moved: pointers.size > 1 };
    };
    canvas.onpointermove = (event) => {
        const point = pointOf(event);
        const last = pointers.get(event.pointerId);
        if (!last || !press) return hand.point(point, spotOf(event));
        if (!press.moved) {
            if (apart(press.point, point) <= SLOP[kindOf(event)]) return;
            press.moved = true;
            press.drag = hand.grab(press.point, press.spot);
            hand.point(undefined);
        }
        const other = [...pointers.values()].find((each) => each !== last);
        pointers.set(event.pointerId, point);
        if (press.drag) return press.drag.move(point);
        const share = 1 / pointers.size;
        viewer.move((lens) =>
            lens.panned([(point[0] - last[0]) * share, (point[1] - last[1]) * share]),
        );
        if (!other) return;
        const between: Pair = [(point[0] + other[0]) / 2, (point[1] + other[1]) / 2];
        viewer.move((lens) =>
            lens.zoomed(apart(point, other) / (apart(last, other) || 1), between),
        );
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
        if (!pointers.delete(event.pointerId) || pointers.size > 0 || !press) return;
        const { point, spot, moved, drag } = press;
        press = undefined;
        if (event.type === "pointercancel") drag?.end();
        else if (moved) drag?.end(pointOf(event), spotOf(event));
        else hand.tap(point, spot);
    };
    canvas.onpointerleave = (event) => event.pointerType === "mouse" && hand.point(undefined);
    canvas.addEventListener(
        "wheel",
        (event) => {
            event.preventDefault();
            // A pinch on a touchpad comes as small turns of the wheel, with Control.
            const notch = event.deltaMode
                ? WHEEL_NOTCH.lines
                : WHEEL_NOTCH.pixels / (event.ctrlKey ? 3 : 1);
            viewer.move((lens) =>
                lens.zoomed(ZOOM_STEP ** (-event.deltaY / notch), pointOf(event)),
            );
        },
        { passive: false },
    );
}

/** The keys point at the middle of the screen. */
function listenToKeys(viewer: Viewer, hand: Hand): void {
    document.onkeydown = (event) => {
        const target = event.target as Element;
        const own = target === viewer.canvas || target === document.body;
        // Elsewhere, arrows and Enter have their usual work.
        const taken = event.key === "Enter" || event.key in ARROWS;
        if (!own && (taken || target.closest("input, textarea, select, #verdict, #sheet"))) return;
        viewer.canvas.classList.remove("pointed");
        const { key } = event;
        const middle = viewer.lens?.middle ?? [0, 0];
        const spot = () => spotAt(viewer.spots, middle, 2 * REACH.finger);
        const arrow = ARROWS[key];
        const step = event.shiftKey ? FINE_PAN_STEP : PAN_STEP;
        const zoom = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[key];
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (arrow) viewer.move((lens) => lens.panned([arrow[0] * step, arrow[1] * step]));
        else if (zoom) viewer.move((lens) => lens.zoomed(zoom, middle));
        else if (key === "0") viewer.move((lens) => lens.whole());
        else if (key === "Enter") hand.tap(middle, spot());
        else if (key === "Escape") hand.escape();
        else return;
        event.preventDefault();
        if (arrow || zoom) requestAnimationFrame(() => hand.point(middle, spot()));
    };
}

export function listen(viewer: Viewer, hand: Hand): void {
    listenToPointers(viewer, hand);
    listenToKeys(viewer, hand);
}
