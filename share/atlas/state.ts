/** All that the page shows follows from this. */
import type { Recipe, Step, Words } from "./protocol.js";
import {
    lastIndexOf,
    same,
    seedOf,
    starts,
    step,
    usualLevel,
    withOption,
    withSeed,
} from "./recipes.js";
import { OWN_PALETTE, site, siteWorld, storedLevel } from "./site.js";
import type { Camera } from "./view/camera.js";

export const tabs = ["explore", "make", "edit", "kit", "export"] as const;
export type Tab = (typeof tabs)[number];

export interface State {
    world: Recipe;
    /** What makes the level behind a place. */
    level: Step[];
    /** The place whose level is shown. */
    node?: number;
    /** The place that is marked on the map. */
    place?: number;
    /** Show the world after only this many steps. */
    after?: number;
    /** Stop history in this year. */
    year?: number;
    /** Options of wgen-render. */
    look: Words;
    /** Without it, the whole picture. */
    camera?: Camera;
    tab: Tab;
    sheet: boolean;
}

export const FIRST_SEED = "7";

export const firstState: State = {
    world: siteWorld ?? withSeed({ steps: starts.Overworld, files: {} }, FIRST_SEED),
    level: usualLevel,
    look: site.style ? { style: site.style } : {},
    tab: siteWorld ? "explore" : "make",
    sheet: false,
};

/** The state that shows another world, from the top. */
export function openWorld(world: Recipe): Partial<State> {
    const unset = { node: undefined, place: undefined, after: undefined, year: undefined };
    return { ...unset, world, level: usualLevel, camera: undefined };
}

/** The world whose map is shown, or whose level is. */
export function outerRecipe({ world, after, year }: State): Recipe {
    const index = year === undefined ? -1 : lastIndexOf(world.steps, "realms");
    const steps = withOption(world.steps, index, "years", String(year)).slice(0, after);
    const palette: Words = site.ownPalette ? { [OWN_PALETTE]: site.ownPalette } : {};
    return { ...world, steps, files: { ...world.files, ...palette } };
}

/** Whether it is the very world that wgen-atlas was given. */
export function isSiteWorld(state: State): boolean {
    return Boolean(siteWorld) && same(outerRecipe(state), outerRecipe(firstState));
}

export function shownRecipe(state: State): Recipe {
    const outer = outerRecipe(state);
    if (state.node === undefined) return outer;
    const stored = isSiteWorld(state) && same(state.level, usualLevel) && storedLevel(state.node);
    const level = withOption(state.level, 0, "node", String(state.node));
    return stored || { ...outer, steps: [...outer.steps, ...level] };
}

/** Builds what is shown from this kit: a place's level, or the world, or else a new level. */
export function withKit(state: State, name: string, text: string): Partial<State> {
    const files = { ...state.world.files, [name]: text };
    if (state.node !== undefined)
        return { world: { ...state.world, files }, level: withOption(state.level, 0, "kit", name) };
    const index = lastIndexOf(state.world.steps, "tiles");
    if (index >= 0)
        return {
            world: {
                ...state.world,
                files,
                steps: withOption(state.world.steps, index, "kit", name),
            },
        };
    const seed = seedOf(state.world) || FIRST_SEED;
    return openWorld({ steps: [step("tiles", { seed, kit: name })], files: { [name]: text } });
}
