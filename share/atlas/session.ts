/** Makes the world that the state asks for, has it drawn, and checks it. */
import type { Engine } from "./engine.js";
import { Latest } from "./latest.js";
import { lookOf } from "./look.js";
import { Memo } from "./memo.js";
import { type Definitions, messageOf, Problem } from "./protocol.js";
import type { Recipe, StageDefinition, Summary, Verdict, Words } from "./protocol.js";
import { draftOf, groundOf, same } from "./recipes.js";
import { loadStream } from "./site.js";
import { firstState, isSiteWorld, outerRecipe, shownRecipe, type State } from "./state.js";
import type { Store } from "./store.js";
import type { Viewer } from "./view/viewer.js";
import { Walker } from "./walker.js";
import { rowOf } from "./words.js";

const KEPT_VERDICTS = 32;

export interface Shown {
    recipe: Recipe;
    summary: Summary;
    /** The overworld, if this is a place's level; otherwise the same. */
    outer: Summary;
    node?: number;
}

export class Session {
    /** The last world that could be made. */
    shown: Shown | undefined;
    problem: Problem | undefined;
    /** Of something that did not change the world, such as a file that could not be opened. */
    complaint: string | undefined;
    verdict: Verdict | undefined;
    /** The stage that is running. */
    activity = "";
    onChange?: () => void;
    readonly walker: Walker;
    private wanted: Recipe | undefined;
    private node: number | undefined;
    private look: Words | undefined;
    private made: { recipe: Recipe; summary: Summary } | undefined;
    private readonly verdicts = new Memo<Verdict>(KEPT_VERDICTS);
    private readonly making = new Latest(
        (error) => this.fail(error),
        () => this.onChange?.(),
    );

    constructor(
        readonly store: Store,
        readonly engine: Engine,
        readonly definitions: Definitions,
        readonly viewer: Viewer,
    ) {
        this.walker = new Walker(store, viewer);
        engine.onStage = (stage) => {
            this.activity = stage;
            this.onChange?.();
        };
        viewer.onError = (error) => this.fail(error);
        viewer.onMove = (camera) => store.note({ camera });
    }

    get state(): State {
        return this.store.state;
    }

    get busy(): boolean {
        return this.making.busy;
    }

    /** The last world that could be made, not counting places' levels. */
    get outer(): Summary | undefined {
        return this.made?.summary;
    }

    stage(name: string): StageDefinition | undefined {
        const { stages, imports } = this.definitions;
        return [...stages, ...imports].find(({ command }) => command === `wgen-${name}`);
    }

    complain(message: string): void {
        this.complaint = message;
        this.onChange?.();
    }

    /** Tries again, now that a file may have come. */
    retry(): void {
        if (!this.problem) return;
        this.wanted = undefined;
        this.follow();
    }

    /** Whether what is shown is what the state asks for. */
    get current(): boolean {
        return this.shown !== undefined && this.shown.recipe === this.wanted;
    }

    /** Call it whenever the state has changed. */
    follow(): void {
        const { state } = this;
        const recipe = shownRecipe(state);
        this.complaint = undefined;
        if (state.node !== this.node) {
            this.viewer.clear();
            this.shown = undefined;
            this.node = state.node;
        }
        this.viewer.aim(state.camera);
        if (!same(recipe, this.wanted)) {
            this.wanted = recipe;
            this.making.run((signal) => this.make(signal, recipe));
        } else if (
            this.shown &&
            this.current &&
            !same(lookOf(state, this.shown.summary), this.look)
        ) {
            const { shown } = this;
            this.making.run((signal) => this.present(signal, shown));
        }
        this.onChange?.();
    }

    private async make(signal: AbortSignal, recipe: Recipe): Promise<void> {
        const { state, engine, viewer } = this;
        const outer = outerRecipe(state);
        const first = !this.made && isSiteWorld(state) && same(state.look, firstState.look);
        this.problem = this.verdict = undefined;
        this.activity = "";
        viewer.retire();
        if (first && state.node === undefined) void viewer.showPoster(signal);
        else if (state.node === undefined) await this.showDraft(signal, recipe);
        await loadStream(engine, outer.stream);
        if (!this.made || !same(this.made.recipe, outer))
            this.made = { recipe: outer, summary: await engine.ask(signal, "summarise", outer) };
        let { summary } = this.made;
        if (state.node !== undefined) {
            if (!rowOf(summary, "node", state.node))
                throw new Problem(`this world has no place ${state.node}`);
            await loadStream(engine, recipe.stream);
            summary = await engine.ask(signal, "summarise", recipe);
        }
        signal.throwIfAborted();
        this.shown = { recipe, summary, outer: this.made.summary, node: state.node };
        await this.present(signal, this.shown);
    }

    private async showDraft(signal: AbortSignal, recipe: Recipe): Promise<void> {
        const draft = draftOf(recipe);
        if (!draft || (await this.engine.ask(signal, "isMade", groundOf(recipe)))) return;
        const summary = await this.engine.ask(signal, "summarise", draft);
        const look = lookOf(this.state, summary);
        await this.viewer.show(signal, { recipe: draft, summary, look, draft: true });
    }

    private async present(signal: AbortSignal, shown: Shown): Promise<void> {
        const { recipe, summary } = shown;
        this.activity = "";
        this.problem = undefined;
        this.look = lookOf(this.state, summary);
        this.onChange?.();
        await this.viewer.show(signal, { recipe, summary, look: this.look });
        const overworld = shown.node === undefined ? undefined : this.made?.recipe;
        const check = () => this.engine.ask(signal, "check", recipe, overworld);
        this.verdict = await this.verdicts.get(recipe, check);
    }

    private fail(error: unknown): void {
        this.problem = error instanceof Problem ? error : new Problem(messageOf(error));
        this.onChange?.();
    }
}
