/** The workbench: what to start from, the seed, and the stages. */
import { button, element, section } from "../dom.js";
import { openFiles } from "../files.js";
import { same, seedAfter, seedOf, starts, withSeed } from "../recipes.js";
import type { Session } from "../session.js";
import { FIRST_SEED, firstState, openWorld } from "../state.js";
import { typed } from "./fields.js";
import { stageList } from "./stages.js";

const RANDOM_SEEDS = 1e6;

function startButtons(session: Session) {
    const stagesOf = (steps: { stage: string }[]) =>
        steps.map(({ stage }) => stage).filter((stage) => stage !== "edit");
    const all = Object.entries(starts).map(([name, steps]) => {
        const start = () => {
            const seed = seedOf(session.state.world) || FIRST_SEED;
            session.store.go(openWorld(withSeed({ steps, files: {} }, seed)));
        };
        return { steps, handle: button(name, start) };
    });
    const picker = element("input", { type: "file", multiple: true, hidden: true });
    picker.onchange = () =>
        void openFiles(session, picker.files ?? []).then(() => (picker.value = ""));
    const open = Object.assign(
        button("Open a file, or drop one here…", () => picker.click()),
        { className: "quiet" },
    );
    const row = element("div", { className: "segments" }, ...all.map(({ handle }) => handle));
    return {
        element: section("Start from", row, open, picker),
        update() {
            for (const { steps, handle } of all)
                handle.ariaPressed = String(
                    same(stagesOf(steps), stagesOf(session.state.world.steps)),
                );
        },
    };
}

/** For a stream, which has no seed to change, it steps through the file's worlds. */
function seedRow(session: Session) {
    const { store } = session;
    const input = element("input", {
        type: "text",
        id: "seed",
        ariaLabel: "Seed",
        spellcheck: false,
    });
    const now = ({ world } = store.state) =>
        world.stream ? String(world.stream.world) : seedOf(world);
    const use = (text: string, control?: string) => {
        const { world, node, camera } = store.state;
        const seed = text.trim() === "random" ? randomSeed() : text.trim();
        const number = Math.max(
            1,
            Math.min(Math.trunc(Number(seed)) || 1, session.outer?.worlds ?? 1),
        );
        const changed = world.stream
            ? { ...world, stream: { ...world.stream, world: number } }
            : withSeed(world, seed);
        const view = {
            node: undefined,
            place: undefined,
            camera: node === undefined ? camera : undefined,
        };
        if (seed) store.go({ world: changed, ...view }, control);
    };
    const randomSeed = () => String(Math.floor(Math.random() * RANDOM_SEEDS));
    const show = typed(input, (text) => use(text, "seed"));
    const random = button("Random", () => use("random"));
    const sheet = button(
        "Sixteen",
        () => store.go({ sheet: !store.state.sheet }),
        "Compare sixteen seeds",
    );
    const move = (count: number) => () => use(seedAfter(now() || "0", count));
    const row = element(
        "div",
        { className: "row" },
        button("‹", move(-1), "Previous"),
        input,
        button("›", move(1), "Next"),
        random,
        sheet,
    );
    const whole = section("Seed", row);
    return {
        element: whole,
        update() {
            const { world, sheet: comparing } = store.state;
            const count = session.outer?.worlds ?? 1;
            show(now());
            whole.hidden = Boolean(world.stream) && count === 1;
            whole.firstElementChild?.replaceChildren(
                world.stream ? `Which of the ${count} worlds` : "Seed",
            );
            random.hidden = sheet.hidden = Boolean(world.stream);
            sheet.ariaPressed = String(comparing);
        },
    };
}

export function makePanel(session: Session, panel: HTMLElement): () => void {
    const [start, seed] = [startButtons(session), seedRow(session)];
    const [world, level] = [stageList(session, "world"), stageList(session, "level")];
    const ofLevel = section("Each place's level", level.element);
    const reset = Object.assign(
        button("Back to the first world", () => session.store.go(openWorld(firstState.world))),
        { className: "quiet" },
    );
    panel.append(ofLevel, start.element, seed.element, section("Stages", world.element), reset);
    return () => {
        ofLevel.hidden = session.state.node === undefined;
        reset.disabled = same(session.state.world, firstState.world);
        for (const each of [start, seed, world, level]) each.update();
    };
}
