/** The controls that lie on the map: layer, style, projection, zoom and year. */
import { button, element, fillChoices, part } from "../dom.js";
import { lastIndexOf } from "../recipes.js";
import { isRound, suitsStyle } from "../look.js";
import type { Session } from "../session.js";
import { ZOOM_STEP } from "../view/gestures.js";
import { labelOf } from "../words.js";

const PROJECTIONS: [string, string][] = [
    ["", "Flat"],
    ["globe", "Globe"],
    ["equal-area", "Equal area"],
];

function zoomButtons({ viewer }: Session): void {
    const zoom = (factor: number) => () => viewer.move((lens) => lens.zoomed(factor, lens.middle));
    part("zoom").append(
        button("+", zoom(ZOOM_STEP), "Zoom in"),
        button("−", zoom(1 / ZOOM_STEP), "Zoom out"),
        button("⤢", () => viewer.move((lens) => lens.whole()), "Show it all"),
    );
}

/** A shorter history is the start of a longer one, so any year's map can be made. */
function yearSlider(session: Session): () => void {
    const slider = element("input", { type: "range", min: "1", ariaLabel: "Year" });
    const shown = element("output");
    const realms = session.stage("realms");
    const years = realms?.options.find(({ name }) => name === "years");
    slider.min = String(years?.low ?? 1);
    slider.oninput = () => {
        const { look } = session.state;
        const year = slider.value === slider.max ? undefined : slider.valueAsNumber;
        session.store.go({ year, look: { ...look, style: look.style || "political" } }, "year");
    };
    part("years").append(shown, slider);
    return () => {
        const { world, after, year, node } = session.state;
        const step = world.steps[lastIndexOf(world.steps.slice(0, after), "realms")];
        part("years").hidden = !step || node !== undefined;
        slider.max = step?.options.years ?? years?.default ?? "";
        slider.value = String(year ?? slider.max);
        shown.value = `Year ${slider.value}`;
    };
}

export function looks(session: Session): () => void {
    const { store, viewer, definitions } = session;
    const styles =
        definitions.renders[0]?.options.find(({ name }) => name === "style")?.choices ?? [];
    const picture = element("select", { ariaLabel: "What the map shows" });
    const projection = element("select", { ariaLabel: "Projection" });
    const updateYear = yearSlider(session);
    picture.onchange = () => {
        const [kind = "style", name = ""] = picture.value.split(":");
        store.go({ look: { ...store.state.look, style: "", layer: "", [kind || "style"]: name } });
    };
    projection.onchange = () => {
        store.go({
            look: { ...store.state.look, projection: projection.value },
            camera: undefined,
        });
    };
    fillChoices(projection, PROJECTIONS);
    part("looks").append(picture, projection);
    zoomButtons(session);

    return () => {
        updateYear();
        const { summary } = viewer.scene ?? {};
        const { layer, style, projection: chosen = "" } = store.state.look;
        const entries = (kind: string, names: string[] = []) =>
            names.map((name): [string, string] => [`${kind}:${name}`, labelOf(name)]);
        const choices: [string, string][] = [
            ["", "Map"],
            ...entries("style", summary && styles.filter((name) => suitsStyle(summary, name))),
            ...entries(
                "layer",
                summary?.layers.filter((name) => name !== "tile"),
            ),
        ];
        const value = layer ? `layer:${layer}` : `style:${style}`;
        fillChoices(picture, choices);
        picture.value = choices.some(([each]) => each === value) ? value : "";
        picture.hidden = choices.length === 1;
        projection.value = chosen;
        projection.hidden = !summary || !isRound(summary);
    };
}
