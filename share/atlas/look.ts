/** Which ways of drawing apply to a world. */
import type { Summary, Words } from "./protocol.js";
import { OWN_PALETTE, site } from "./site.js";
import type { State } from "./state.js";

export function suitsStyle(summary: Summary, style: string | undefined): boolean {
    if (style === "political") return summary.tables.realm !== undefined;
    return summary.layers.includes("height") && !summary.layers.includes("tile");
}

export function isRound(summary: Summary): boolean {
    return summary.space === "cube" || summary.space === "sphere";
}

/** Those options of the state's look that apply to this world. */
export function lookOf(state: State, summary: Summary): Words {
    const { layer = "", style, projection } = state.look;
    const palette = site.ownPalette ? OWN_PALETTE : site.palette;
    const look = {
        layer: summary.layers.includes(layer) && layer !== "tile" && layer,
        style: suitsStyle(summary, style) && style,
        projection: isRound(summary) && projection,
        palette: summary.tables.node && palette,
    };
    return Object.fromEntries(Object.entries(look).filter(([, value]) => value)) as Words;
}
