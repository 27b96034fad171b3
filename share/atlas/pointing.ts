/** What pointing at the map, and clicking on it, do; and what the page draws over it. */
import { changes, part } from "./dom.js";
import { Readout } from "./panels/readout.js";
import type { Box, Row } from "./protocol.js";
import type { Session } from "./session.js";
import type { Tools } from "./tools.js";
import { listen } from "./view/gestures.js";
import { drawRing, drawTags, GOLD, spareNames } from "./view/overlay.js";
import type { Spot } from "./view/scene.js";
import { destinationOf } from "./view/spots.js";
import { lastBoss, nameOf, rowOf } from "./words.js";

const RING_MARGIN = { boss: 1, pointed: 3, marked: 6 };

/** Where controls lie over the map. */
function coveredBoxes(): Box[] {
    const map = part("map").getBoundingClientRect();
    return [...part("stage").querySelectorAll("#looks > *, #zoom, #years")].map((control) => {
        const { left, top, right, bottom } = control.getBoundingClientRect();
        return [left - map.left, top - map.top, right - map.left, bottom - map.top];
    });
}

export function pointing(session: Session, tools: Tools): () => void {
    const { viewer } = session;
    const readout = new Readout(session);
    const changed = changes();
    let pointed: Row | undefined;
    let boss: Row | undefined;

    const exitText = (exit: Row) => {
        const place = rowOf(session.shown?.outer, "node", exit.to);
        const known = session.state.node !== undefined && place;
        return known ? nameOf(place) + (exit.lock ? ` · lock ${exit.lock}` : "") : undefined;
    };
    const opens = (spot: Spot | undefined) =>
        (spot?.table === "node") === (session.state.node === undefined)
            ? destinationOf(spot)
            : undefined;

    viewer.marked = () => rowOf(session.shown?.outer, "node", session.state.place);
    viewer.decorate = (pen, spots) => {
        pen.save();
        spareNames(pen, spots);
        for (const { table, as, row, box } of spots) {
            if (as !== "sign") continue;
            if (row === boss) drawRing(pen, box, RING_MARGIN.boss, GOLD);
            if (table === "node" && row.id === session.state.place)
                drawRing(pen, box, RING_MARGIN.marked);
            else if (row === pointed) drawRing(pen, box, RING_MARGIN.pointed);
        }
        pen.restore();
        tools.decorate(pen);
        return drawTags(pen, spots, viewer.lens?.size ?? [0, 0], coveredBoxes(), exitText);
    };

    listen(viewer, {
        point(point, spot) {
            const row = opens(spot) === undefined ? undefined : spot?.row;
            if (row !== pointed) viewer.repaint();
            pointed = row;
            viewer.canvas.style.cursor = tools.cursor(spot) ?? (row ? "pointer" : "");
            readout.show(point, spot);
        },
        tap(point, spot) {
            const node = opens(spot);
            if (tools.tap(point, spot)) return;
            if (node === undefined) readout.show(point, spot);
            else session.walker.enter(node);
        },
        grab: (point, spot) => tools.grab(point, spot),
        escape() {
            if (session.state.node !== undefined) session.walker.leave();
            else session.store.amend({ place: undefined });
        },
    });

    const sceneChanged = changes();
    return () => {
        if (sceneChanged(viewer.scene)) {
            boss = lastBoss(viewer.scene?.summary);
            readout.show(undefined);
        }
        if (changed(session.state.place)) viewer.repaint();
    };
}
