/** What the page adds to wgen's picture: rings round places, and tags on exits. All in CSS pixels. */
import type { Box, Pair, Row } from "../protocol.js";
import type { Spot } from "./scene.js";
import { middleOf, overlap } from "./spots.js";

type Pen = CanvasRenderingContext2D;

const INK = "#2b2118";
const PAPER = "#fbf5e6";
export const GOLD = "#ffcf4d";
const TAG = { font: "600 13px system-ui, sans-serif", height: 24, padding: 9, gap: 3, most: 200 };

function strokeTwice(pen: Pen, colour: string): void {
    for (const [style, width] of [
        [INK, 4.5],
        [colour, 2.5],
    ] as const) {
        pen.strokeStyle = style;
        pen.lineWidth = width;
        pen.stroke();
    }
}

/** Keeps what is drawn next off the picture's names. */
export function spareNames(pen: Pen, spots: Spot[]): void {
    pen.beginPath();
    pen.rect(0, 0, pen.canvas.clientWidth, pen.canvas.clientHeight);
    for (const { as, box } of spots)
        if (as === "name") pen.rect(box[0], box[1], box[2] - box[0], box[3] - box[1]);
    pen.clip("evenodd");
}

export function drawRing(pen: Pen, box: Box, margin: number, colour = PAPER): void {
    pen.beginPath();
    pen.arc(...middleOf(box), (box[2] - box[0]) / 2 + margin, 0, 2 * Math.PI);
    strokeTwice(pen, colour);
}

export function drawLine(pen: Pen, from: Pair, to: Pair): void {
    pen.beginPath();
    pen.moveTo(...from);
    pen.lineTo(...to);
    strokeTwice(pen, PAPER);
}

export function drawRectangle(pen: Pen, from: Pair, to: Pair): void {
    pen.beginPath();
    pen.rect(...from, to[0] - from[0], to[1] - from[1]);
    strokeTwice(pen, PAPER);
}

/** Beside the sign, on the screen, and clear of all that is taken; outwards if there is room. */
function tagBox(sign: Box, width: number, size: Pair, taken: Box[]): Box | undefined {
    const [x, y] = middleOf(sign);
    const left = Math.max(TAG.gap, Math.min(x - width / 2, size[0] - width - TAG.gap));
    const above: Pair = [left, sign[1] - TAG.gap - TAG.height];
    const below: Pair = [left, sign[3] + TAG.gap];
    const before: Pair = [sign[0] - TAG.gap - width, y - TAG.height / 2];
    const after: Pair = [sign[2] + TAG.gap, y - TAG.height / 2];
    return (y < size[1] / 2 ? [above, below, after, before] : [below, above, after, before])
        .map(([left, top]): Box => [left, top, left + width, top + TAG.height])
        .filter((box) => box[0] >= 0 && box[1] >= 0 && box[2] <= size[0] && box[3] <= size[1])
        .find((box) => !taken.some((other) => overlap(box, other)));
}

/** Names each exit, and gives the tags as spots. `covered` is where controls lie. */
export function drawTags(
    pen: Pen,
    spots: Spot[],
    size: Pair,
    covered: Box[],
    textOf: (exit: Row) => string | undefined,
): Spot[] {
    const exits = spots.filter(
        ({ table, box }) => table === "exit" && overlap(box, [0, 0, ...size]),
    );
    const taken = [...covered, ...exits.map(({ box }) => box)];
    Object.assign(pen, { font: TAG.font, textAlign: "center", textBaseline: "middle" });
    return exits.flatMap((exit) => {
        const text = textOf(exit.row) ?? "";
        const width = Math.min(pen.measureText(text).width, TAG.most) + 2 * TAG.padding;
        const box = text ? tagBox(exit.box, width, size, taken) : undefined;
        if (!box) return [];
        taken.push(box);
        pen.beginPath();
        pen.roundRect(box[0], box[1], width, TAG.height, TAG.height / 2);
        Object.assign(pen, { fillStyle: PAPER, strokeStyle: INK, lineWidth: 1 });
        pen.fill();
        pen.stroke();
        pen.fillStyle = INK;
        pen.fillText(text, ...middleOf(box), TAG.most);
        return [{ ...exit, as: "tag", box }];
    });
}
