/**
 * The state as the part of the address after "#". What is as at first is left out, so that "#42"
 * is the level of node 42: #42&world=nodes,prune,connect&world.0.seed=7&look.layer=rain
 */
import type { Recipe, Step, Words } from "./protocol.js";
import { same, step } from "./recipes.js";
import { firstState, type State, tabs } from "./state.js";

type Entries = [string, string][];
const NUMBERS = ["place", "after", "year"] as const;

function prefixed(prefix: string, words: Words): Entries {
    return Object.entries(words).map(([name, value]) => [`${prefix}.${name}`, value]);
}

function unprefixed(prefix: string, params: URLSearchParams): Words {
    const found = [...params].filter(([name]) => name.startsWith(`${prefix}.`));
    return Object.fromEntries(found.map(([name, value]) => [name.slice(prefix.length + 1), value]));
}

function stepEntries(name: string, steps: Step[]): Entries {
    const options = steps.flatMap((each, index) => prefixed(`${name}.${index}`, each.options));
    return [[name, steps.map(({ stage }) => stage).join(",")], ...options];
}

function readSteps(name: string, params: URLSearchParams): Step[] {
    const stages = (params.get(name) ?? "").split(",").filter(Boolean);
    return stages.map((stage, index) => step(stage, unprefixed(`${name}.${index}`, params)));
}

function worldEntries({ stream, steps, files }: Recipe): Entries {
    const source = stream ? prefixed("stream", { ...stream, world: String(stream.world) }) : [];
    return [...stepEntries("world", steps), ...source, ...prefixed("file", files)];
}

function readWorld(params: URLSearchParams): Recipe {
    const { name, version = "", world } = unprefixed("stream", params);
    const source = name ? { stream: { name, version, world: wholeNumber(world) ?? 1 } } : {};
    return { ...source, steps: readSteps("world", params), files: unprefixed("file", params) };
}

function wholeNumber(text: string | null | undefined): number | undefined {
    return text && /^\d+$/.test(text) ? Number(text) : undefined;
}

function readCamera(text: string | null): State["camera"] {
    const [space = "", ...numbers] = (text ?? "").split(",");
    const [x = NaN, y = NaN, width = NaN] = numbers.map(Number);
    return Number.isFinite(x + y + width) && width > 0 ? { space, x, y, width } : undefined;
}

/** Commas and the like stay, so that a person can read it. */
function escaped(text: string): string {
    const wellFormed = new TextDecoder("utf-8", { ignoreBOM: true }).decode(
        new TextEncoder().encode(text),
    );
    return encodeURIComponent(wellFormed).replaceAll("%2C", ",").replaceAll("%20", "+");
}

export function addressOf(state: State): string {
    const { camera } = state;
    const entries: Entries = [];
    if (state.tab !== firstState.tab) entries.push(["tab", state.tab]);
    if (state.sheet) entries.push(["sheet", "yes"]);
    for (const name of NUMBERS)
        if (state[name] !== undefined) entries.push([name, String(state[name])]);
    if (camera) {
        const numbers = [camera.x.toFixed(6), camera.y.toFixed(6), camera.width.toFixed(1)];
        entries.push(["view", [camera.space, ...numbers.map(Number)].join(",")]);
    }
    entries.push(...prefixed("look", state.look).filter(([name]) => differs(state, name)));
    if (!same(state.level, firstState.level)) entries.push(...stepEntries("level", state.level));
    if (!same(state.world, firstState.world)) entries.push(...worldEntries(state.world));
    const pairs = entries.map((entry) => entry.map(escaped).join("="));
    return `#${[...(state.node === undefined ? [] : [state.node]), ...pairs].join("&")}`;
}

function differs(state: State, entry: string): boolean {
    const name = entry.slice("look.".length);
    return state.look[name] !== (firstState.look[name] ?? "");
}

export function stateOf(address: string): State {
    const params = new URLSearchParams(address.slice(1));
    return {
        world: params.has("world") ? readWorld(params) : firstState.world,
        level: params.has("level") ? readSteps("level", params) : firstState.level,
        node: wholeNumber(address.slice(1).split("&")[0]),
        ...Object.fromEntries(NUMBERS.map((name) => [name, wholeNumber(params.get(name))])),
        look: { ...firstState.look, ...unprefixed("look", params) },
        camera: readCamera(params.get("view")),
        tab: tabs.find((tab) => tab === params.get("tab")) ?? firstState.tab,
        sheet: params.has("sheet"),
    };
}
