/** The values under the pointer. */
import { element, fill, part } from "../dom.js";
import { Latest, pause } from "../latest.js";
import type { Pair, Probe } from "../protocol.js";
import { isRound } from "../look.js";
import type { Session } from "../session.js";
import type { Spot } from "../view/scene.js";
import { capital, kindOf, labelOf, nameOf, plain, rowOf, valueOf } from "../words.js";

const REST_MILLISECONDS = 40;
/** Layers that mean little unless they are being looked at. */
const OBSCURE = /^(wind_|current_|ice_|drain$|cut$|swing$|door$|painted$|coast-distance$)/;
const ZERO_COUNTS = ["height", "temperature", "rain"];

function titleOf(session: Session, { table, row }: Spot): [string, string] | undefined {
    const outer = session.shown?.outer;
    const named = (id: unknown) => nameOf(rowOf(outer, "node", id) ?? { id: String(id) });
    const lock = row.lock ? `needs key ${row.lock}` : "";
    const joined = (...parts: unknown[]) => parts.filter(Boolean).join(", ");
    if (!outer) return undefined;
    switch (table) {
        case "node":
            return [
                nameOf(row),
                joined(
                    kindOf(row, outer),
                    row.difficulty && `difficulty ${row.difficulty}`,
                    row.key && `holds key ${row.key}`,
                ),
            ];
        case "link":
            return [`${named(row.a)} to ${named(row.b)}`, lock];
        case "exit":
            return [`To ${named(row.to)}`, lock];
        case "mark":
            return [
                capital(plain(row.what || row.slot)),
                joined(plain(row.slot), Number(row.count) > 1 && `${row.count} of them`),
            ];
        default:
            return [capital(plain(row.name || table)), joined(row.role ?? row.kind, lock)];
    }
}

function whereOf([x, y]: Pair, round: boolean): string {
    const angle = (value: number, sides: string) =>
        `${Math.abs(value).toFixed(1)}°${sides[Number(value < 0)]}`;
    return round ? `${angle(y, "NS")} ${angle(x, "EW")}` : `${Math.floor(x)}, ${Math.floor(y)}`;
}

export class Readout {
    private readonly box = part("readout");
    /** A point that cannot be read has nothing to show. */
    private readonly reading = new Latest(() => (this.box.hidden = true));

    constructor(private readonly session: Session) {}

    show(point: Pair | undefined, spot?: Spot): void {
        this.reading.cancel();
        const title = spot && titleOf(this.session, spot);
        const head = title && element("p", {}, element("b", {}, title[0]), " ", title[1]);
        if (head) fill(this.box, head);
        if (head || !point) this.box.hidden = !head;
        if (!point) return;
        this.reading.run(async (signal) => {
            await pause(signal, REST_MILLISECONDS);
            const probe = await this.session.viewer.probe(signal, point);
            const values = probe && this.valuesOf(probe);
            fill(this.box, head, values);
            this.box.hidden = !head && !values;
        });
    }

    private valuesOf({ position, values = {} }: Probe): HTMLElement | undefined {
        const { scene } = this.session.viewer;
        if (!position || !scene || scene.summary.space === "plan") return undefined;
        const tells = (name: string, value: unknown) =>
            name === scene.look.layer ||
            (!OBSCURE.test(name) && (value !== 0 || ZERO_COUNTS.includes(name)));
        const facts = Object.entries(values)
            .filter(([name, value]) => tells(name, value))
            .map(([name, value]) =>
                element("span", {}, element("i", {}, labelOf(name)), " ", valueOf(name, value)),
            );
        const where = element("span", {}, whereOf(position, isRound(scene.summary)));
        return element("p", { className: "values" }, where, ...facts);
    }
}
