/** The gestures of the Edit tab. Each writes a line of wgen-edit. */
import { messageOf, type Pair, type Recipe, type Row } from "./protocol.js";
import { editsOf, withEdits } from "./recipes.js";
import { isRound } from "./look.js";
import type { Session } from "./session.js";
import type { Drag } from "./view/gestures.js";
import { drawLine, drawRectangle, drawRing } from "./view/overlay.js";
import type { Spot } from "./view/scene.js";
import { middleOf } from "./view/spots.js";

export type Tool = "move" | "link" | "roll" | "look";
type Pen = CanvasRenderingContext2D;

const GHOST_RADIUS = 7;
/** What can be rolled again: the layer that holds its id, and its word in an edit. */
const PARTS = [
    ["room", "room"],
    ["building", "building"],
    ["zone", "piece"],
] as const;

/** One word of an edit. */
export function editWord(text: string): string {
    return /^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
}

function placeAt(spot: Spot | undefined): Row | undefined {
    return spot?.table === "node" ? spot.row : undefined;
}

export class Tools {
    private chosen: Tool | undefined;
    /** What a drag has drawn so far. */
    private sketch: ((pen: Pen) => void) | undefined;

    /** The world before the last gesture, and after it. */
    private gesture: { before: Recipe; after: Recipe } | undefined;

    constructor(private readonly session: Session) {}

    /** Those that suit what is shown; the first is the usual one. */
    get offered(): Tool[] {
        const { summary } = this.session.shown ?? {};
        if (summary?.tables.node) return ["move", "link"];
        return summary?.layers.includes("tile") ? ["roll", "look"] : [];
    }

    get tool(): Tool | undefined {
        const { offered, chosen } = this;
        if (this.session.state.tab !== "edit") return undefined;
        return chosen && offered.includes(chosen) ? chosen : offered[0];
    }

    choose(tool: Tool): void {
        this.chosen = tool;
        this.session.store.amend({ place: undefined });
    }

    /** Adds a line to the edit file. In a place's level, it is aimed at that level. */
    write(line: string, aimed = false): void {
        const { world, node } = this.session.state;
        const lines = [
            editsOf(world).trimEnd(),
            aimed && node !== undefined ? `level ${node} ${line}` : line,
        ];
        this.gesture = { before: world, after: withEdits(world, lines.filter(Boolean).join("\n")) };
        this.session.store.go({ world: this.gesture.after, after: undefined });
    }

    /** Takes back a gesture that cannot hold, and says why. */
    update(): void {
        const { gesture, session } = this;
        const { problem, state } = session;
        if (!gesture || !problem || state.world !== gesture.after) return;
        this.gesture = undefined;
        session.store.amend({ world: gesture.before });
        session.complain(`that was taken back: ${problem.message.replace(/^line \d+: /, "")}`);
    }

    cursor(spot: Spot | undefined): string | undefined {
        if (this.tool === "move" && placeAt(spot)) return "move";
        return this.tool === "roll" || (this.tool === "link" && placeAt(spot))
            ? "crosshair"
            : undefined;
    }

    decorate(pen: Pen): void {
        this.sketch?.(pen);
    }

    /** Whether it took the tap. */
    tap(point: Pair, spot: Spot | undefined): boolean {
        const { tool, session } = this;
        const id = placeAt(spot)?.id as number | undefined;
        const { place } = session.state;
        if (tool === "roll") this.attempt(this.rollRoom(point));
        else if (tool === "link" && id !== undefined && place !== undefined)
            this.toggleLink(place, id);
        else if (tool === "link" || tool === "move") session.store.amend({ place: id });
        else return false;
        return true;
    }

    grab(from: Pair, spot: Spot | undefined): Drag | undefined {
        const id = placeAt(spot)?.id as number | undefined;
        const sign = this.session.viewer.spots.find(
            ({ row, as }) => row === spot?.row && as === "sign",
        );
        const start = sign ? middleOf(sign.box) : from;
        if (this.tool === "roll")
            return this.drag(
                (pen, to) => drawRectangle(pen, from, to),
                (to) => this.attempt(this.rollRectangle(from, to)),
            );
        if (id === undefined) return undefined;
        if (this.tool === "link")
            return this.drag(
                (pen, to) => drawLine(pen, start, to),
                (_, target) => placeAt(target) && this.toggleLink(id, Number(target?.row.id)),
            );
        if (this.tool !== "move") return undefined;
        const carried = (to: Pair): Pair => [
            start[0] + to[0] - from[0],
            start[1] + to[1] - from[1],
        ];
        return this.drag(
            (pen, to) => {
                drawLine(pen, start, carried(to));
                drawRing(pen, [...carried(to), ...carried(to)], GHOST_RADIUS);
            },
            (to) => this.attempt(this.movePlace(id, carried(to))),
        );
    }

    private drag(
        draw: (pen: Pen, to: Pair) => void,
        finish: (to: Pair, spot?: Spot) => unknown,
    ): Drag {
        const show = (to?: Pair) => {
            this.sketch = to && ((pen) => draw(pen, to));
            this.session.viewer.repaint();
        };
        return {
            move: show,
            end(to, spot) {
                show();
                if (to) finish(to, spot);
            },
        };
    }

    private attempt(work: Promise<void>): void {
        work.catch((error: unknown) => this.session.complain(messageOf(error)));
    }

    private async read(point: Pair) {
        const { position, values = {} } = (await this.session.viewer.probe(undefined, point)) ?? {};
        if (!position) throw new Error("that is off the map");
        return { position, values };
    }

    private async movePlace(id: number, point: Pair): Promise<void> {
        const { position } = await this.read(point);
        this.session.store.note({ place: id });
        const summary = this.session.shown?.summary;
        const digits = summary && isRound(summary) ? 3 : 2;
        this.write(
            `move node ${id} ${position.map((value) => Number(value.toFixed(digits))).join(" ")}`,
        );
    }

    private toggleLink(a: number, b: number): void {
        const links = this.session.shown?.summary.tables.link ?? [];
        const linked = links.some(
            (link) => (link.a === a && link.b === b) || (link.a === b && link.b === a),
        );
        this.session.store.note({ place: undefined });
        if (a === b) this.session.store.amend({});
        else this.write(`${linked ? "remove" : "add"} link ${a} ${b}`);
    }

    /** A word that no earlier roll has used. */
    private freshSeed(): number {
        const used = [...editsOf(this.session.state.world).matchAll(/reroll .* (\d+)$/gm)];
        return Math.max(0, ...used.map(([, seed]) => Number(seed))) + 1;
    }

    private async rollRoom(point: Pair): Promise<void> {
        const { engine, shown } = this.session;
        const { position } = await this.read(point);
        const ids = shown ? await engine.ask(undefined, "cell", shown.recipe, position) : {};
        const [layer, table] = PARTS.find(([name]) => ids[name]) ?? [];
        if (!layer) throw new Error("there is no room here; drag a rectangle to roll it");
        this.write(`reroll ${table} ${ids[layer]} ${this.freshSeed()}`, true);
    }

    private async rollRectangle(from: Pair, to: Pair): Promise<void> {
        const [a, b] = [(await this.read(from)).position, (await this.read(to)).position];
        const { columns = 1, rows = 1 } = this.session.shown?.summary ?? {};
        const span = (axis: 0 | 1, size: number): Pair => {
            const low = Math.min(Math.max(Math.floor(Math.min(a[axis], b[axis])), 0), size - 1);
            return [low, Math.max(Math.min(Math.ceil(Math.max(a[axis], b[axis])), size) - low, 1)];
        };
        const [[x, width], [y, height]] = [span(0, columns), span(1, rows)];
        this.write(`reroll ${x} ${y} ${width} ${height} ${this.freshSeed()}`, true);
    }
}
