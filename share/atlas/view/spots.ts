/** Finding what the pointer is on. */
import type { Box, Pair } from "../protocol.js";
import type { Spot } from "./scene.js";

export function middleOf([left, top, right, bottom]: Box): Pair {
    return [(left + right) / 2, (top + bottom) / 2];
}

export function overlap(a: Box, b: Box): boolean {
    return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

function gapTo([left, top, right, bottom]: Box, [x, y]: Pair): number {
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** The place that a click on it opens. */
export function destinationOf(spot: Spot | undefined): number | undefined {
    const id =
        spot?.table === "node" ? spot.row.id : spot?.table === "exit" ? spot.row.to : undefined;
    return typeof id === "number" ? id : undefined;
}

/**
 * What is drawn at the point, taking the topmost first; or else the nearest thing within reach.
 * The boxes are on the screen.
 */
export function spotAt(spots: Spot[], point: Pair, reach: number): Spot | undefined {
    const rank = (spot: Spot): number[] => {
        const [x, y] = middleOf(spot.box);
        const layer = spot.as === "tag" ? 0 : destinationOf(spot) === undefined ? 2 : 1;
        const fromMiddle = Math.hypot(x - point[0], y - point[1]);
        return [Number(spot.as === "area"), gapTo(spot.box, point), layer, fromMiddle];
    };
    const ranked = spots
        .filter(({ box, as }) => gapTo(box, point) <= (as === "area" ? 0 : reach))
        .map((spot) => ({ spot, keys: rank(spot) }));
    const order = (a: number[], b: number[]) =>
        a.map((key, at) => key - (b[at] ?? 0)).find(Boolean);
    return ranked.sort((a, b) => order(a.keys, b.keys) ?? 0)[0]?.spot;
}
