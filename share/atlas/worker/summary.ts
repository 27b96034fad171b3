/** What the page needs to know of a world. */
import type { World } from "../../../lib/bindings/js/wgen.js";
import type { Definitions, Recipe, Summary } from "../protocol.js";
import { operand } from "../shell.js";

const TABLES =
    "node link exit gate mark room door building realm culture event transfer toponym".split(" ");
const MOST_ROWS = 100_000;

/** A stream may have been changed since its history was written, so the command reads the file. */
function commandOf(recipe: Recipe, first: World, last: World, count: number): string {
    if (!recipe.stream) return last.history();
    const pick = count > 1 ? ` --world ${recipe.stream.world}` : "";
    const added = last.history().slice(first.history().length).replace(/^ \| /, "");
    return `wgen-cat${pick} ${operand(recipe.stream.name)}${added && ` | ${added}`}`;
}

function tablesOf(world: World): Summary["tables"] {
    const isSmall = (name: string) =>
        world.column(name, world.columns(name)[0] ?? "").length <= MOST_ROWS;
    const names = world.tables.filter((name) => TABLES.includes(name) && isSmall(name));
    return Object.fromEntries(names.map((name) => [name, world.table(name)]));
}

/** `count` is how many worlds the recipe's stream has. */
export function summarise(
    definitions: Definitions,
    recipe: Recipe,
    chain: World[],
    count: number,
): Summary {
    const world = chain.at(-1) as World;
    const { stages, exports, renders } = definitions;
    return {
        seed: world.seed,
        space: world.space.kind,
        columns: world.space.columns,
        rows: world.space.rows,
        layers: world.layers,
        settings: world.settings,
        tables: tablesOf(world),
        tableNames: world.tables,
        suits: [...stages, ...exports, ...renders]
            .map(({ command }) => command)
            .filter((command) => world.suits(command.slice("wgen-".length))),
        command: commandOf(recipe, chain[0] ?? world, world, count),
        hash: world.hash(),
        warnings: chain.slice(recipe.stream ? 1 : 0).map(({ warnings }) => warnings),
        worlds: count,
    };
}
