/** The recipes that the workbench starts from, and ways to change one. */
import type { Recipe, Step, Words } from "./protocol.js";

export function step(stage: string, options: Words = {}): Step {
    return { stage, options };
}

const GROUND = ["sphere", "plates", "climate", "rivers"];
const DRAFT_SIZE = 96;

export const starts = {
    Planet: [
        ...GROUND.map((stage) => step(stage)),
        step("nodes", { count: "200" }),
        step("prune"),
        step("connect"),
        step("realms"),
    ],
    Overworld: [step("nodes"), step("prune"), step("connect", { locks: "2" })],
    Level: [step("tiles", { kit: "shore" }), step("coast")],
    Dungeon: [step("plan"), step("tiles")],
};

/** What makes the level behind a place. */
export const usualLevel = [step("tiles"), step("coast")];

export function same(a: unknown, b: unknown): boolean {
    return JSON.stringify(a) === JSON.stringify(b);
}

/** An empty value takes the option away. */
export function withOption(steps: Step[], index: number, name: string, value: string): Step[] {
    return steps.map((each, at) => {
        if (at !== index) return each;
        const options = { ...each.options, [name]: value };
        if (!value.trim()) delete options[name];
        return step(each.stage, options);
    });
}

export function seedOf(recipe: Recipe): string {
    return recipe.steps[0]?.options.seed ?? "";
}

export function withSeed(recipe: Recipe, seed: string): Recipe {
    return { ...recipe, steps: withOption(recipe.steps, 0, "seed", seed) };
}

/** The seed so many on: 7 gives 8, and "moon" gives "moon1". */
export function seedAfter(seed: string, count: number): string {
    const [, stem = seed, digits = "0"] = /^(.*?)(\d+)$/s.exec(seed) ?? [];
    const number = BigInt(digits) + BigInt(count);
    return count === 0 || number < 0 ? seed : `${stem}${number}`;
}

/** A planet's ground at a size that is quick to make; undefined if the recipe has no such part. */
export function draftOf(recipe: Recipe): Recipe | undefined {
    const [first] = recipe.steps;
    if (recipe.stream || first?.stage !== "sphere") return undefined;
    if (!(Number(first.options.size ?? Infinity) > 2 * DRAFT_SIZE)) return undefined;
    if (recipe.steps.some(({ stage }) => stage === "crop" || stage === "tiles")) return undefined;
    return { ...recipe, steps: withOption(groundOf(recipe).steps, 0, "size", String(DRAFT_SIZE)) };
}

export function groundOf(recipe: Recipe): Recipe {
    const end = recipe.steps.findIndex(({ stage }) => !GROUND.includes(stage));
    return end < 0 ? recipe : { ...recipe, steps: recipe.steps.slice(0, end) };
}

export function lastIndexOf(steps: Step[], stage: string): number {
    return steps.map((each) => each.stage).lastIndexOf(stage);
}

/** The edit file is the lines of the last wgen-edit. */
export function editsOf(recipe: Recipe): string {
    return recipe.steps[lastIndexOf(recipe.steps, "edit")]?.options.expression ?? "";
}

export function withEdits(recipe: Recipe, text: string): Recipe {
    const steps = [...recipe.steps];
    const index = lastIndexOf(steps, "edit");
    const edit = text.trim() ? [step("edit", { ...steps[index]?.options, expression: text })] : [];
    steps.splice(index < 0 ? steps.length : index, 1, ...edit);
    return { ...recipe, steps };
}
