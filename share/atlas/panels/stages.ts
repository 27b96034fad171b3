/** A card for each step of the world, or of a place's level. */
import { button, changes, element, fill, fillChoices } from "../dom.js";
import type { Step } from "../protocol.js";
import { step, withOption } from "../recipes.js";
import type { Session } from "../session.js";
import { outerRecipe } from "../state.js";
import { capital } from "../words.js";
import { Form } from "./fields.js";

type Chain = "world" | "level";

function stepsOf({ state }: Session, chain: Chain): Step[] {
    return chain === "world" ? state.world.steps : state.level;
}

function put(session: Session, chain: Chain, steps: Step[], control?: string): void {
    const { store, state } = session;
    if (chain === "level") return store.go({ level: steps }, control);
    const reshaped = steps.length !== state.world.steps.length;
    const world = { ...state.world, steps };
    store.go({ world, year: undefined, after: reshaped ? undefined : state.after }, control);
}

/** It shows the world as it is after this step. */
function eye(session: Session, index: number, name: string): HTMLButtonElement {
    const look = () => {
        const { state, store } = session;
        const last = index + 1 === state.world.steps.length;
        const camera = state.node === undefined ? state.camera : undefined;
        store.go({
            after: last ? undefined : index + 1,
            node: undefined,
            place: undefined,
            camera,
        });
    };
    return Object.assign(button(String(index + 1), look, `Show the world after ${name}`), {
        className: "eye",
    });
}

function card(session: Session, chain: Chain, index: number) {
    const steps = stepsOf(session, chain);
    const { stage, options } = steps[index] as Step;
    const definition = session.stage(stage);
    const first = index === 0 && (chain === "level" || !session.state.world.stream);
    const offered = (definition?.options ?? []).filter(
        ({ name, operand, answers, new_only }) =>
            !operand && !answers && (first || !new_only) && !(chain === "level" && name === "node"),
    );
    const form = new Form(offered, options, (name, text) =>
        put(
            session,
            chain,
            withOption(stepsOf(session, chain), index, name, text),
            `${chain}.${index}.${name}`,
        ),
    );
    const remove = () =>
        put(
            session,
            chain,
            stepsOf(session, chain).filter((_, at) => at !== index),
        );
    const given = element("small");
    const warnings = element("p", { className: "warning" });
    const number =
        chain === "world" ? eye(session, index, stage) : element("span", { className: "eye" });
    const body = element(
        "details",
        { open: first || steps.length <= 2 },
        element("summary", {}, element("b", {}, capital(stage)), given),
        element("p", { className: "lede" }, capital(definition?.summary ?? "")),
        form.element,
        !first && Object.assign(button("Remove this stage", remove), { className: "quiet" }),
    );
    const item = element("li", {}, number, body, warnings);
    item.dataset.stage = stage;

    const update = () => {
        const { state, problem, shown } = session;
        const now = stepsOf(session, chain)[index]?.options ?? {};
        const seen = outerRecipe(state).steps.length;
        const place = chain === "world" ? (index < seen ? index : -1) : seen + index;
        form.set(now);
        form.complain(problem?.step === place ? problem.message : "");
        given.textContent = Object.entries(now)
            .filter(([name]) => name !== "seed")
            .map(([name, value]) => `${name} ${value}`)
            .join(", ");
        warnings.textContent = session.current
            ? (shown?.summary.warnings[place] ?? []).map(capital).join("\n")
            : "";
        number.ariaPressed = chain === "world" ? String(index + 1 === seen) : null;
        item.classList.toggle("later", place < 0);
    };
    return { item, update };
}

export function stageList(
    session: Session,
    chain: Chain,
): { element: HTMLElement; update(): void } {
    const list = element("ol", { className: "stages" });
    const adder = element("select", { ariaLabel: "Add a stage", className: "adder" });
    const changed = changes();
    let cards: ReturnType<typeof card>[] = [];
    adder.onchange = () => put(session, chain, [...stepsOf(session, chain), step(adder.value)]);
    return {
        element: element("div", {}, list, adder),
        update() {
            const steps = stepsOf(session, chain);
            if (changed(steps.map(({ stage }) => stage).join(), !session.state.world.stream)) {
                cards = steps.map((_, index) => card(session, chain, index));
                fill(list, ...cards.map(({ item }) => item));
            }
            for (const each of cards) each.update();
            const summary = chain === "world" ? session.outer : session.shown?.summary;
            const suiting = session.definitions.stages.filter(
                ({ name, command }) => name !== "edit" && summary?.suits.includes(command),
            );
            fillChoices(adder, [
                ["", "Add a stage…"],
                ...suiting.map(({ name, summary }): [string, string] => [
                    name,
                    `${capital(name)}: ${summary}`,
                ]),
            ]);
            adder.value = "";
            adder.hidden = session.state.after !== undefined;
        },
    };
}
