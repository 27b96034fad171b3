/** Holds the state, and keeps it and the browser's history in step. */
import { addressOf, stateOf } from "./address.js";
import type { State } from "./state.js";

/** Changes to one control that come this close together are undone together. */
const BURST_MILLISECONDS = 1000;
/** Browsers refuse an address that changes too often. */
const WRITE_MILLISECONDS = 350;

export class Store {
    state: State = stateOf(location.hash);
    onChange?: () => void;
    private timer: number | undefined;
    private burst = { control: "", until: 0 };

    constructor() {
        addEventListener("popstate", () => {
            clearTimeout(this.timer);
            this.timer = undefined;
            this.burst.until = 0;
            this.state = stateOf(location.hash);
            this.onChange?.();
        });
    }

    /** A change that Back undoes. */
    go(change: Partial<State>, control = ""): void {
        const now = performance.now();
        const continues =
            control !== "" && control === this.burst.control && now < this.burst.until;
        const address = addressOf({ ...this.state, ...change });
        this.burst = { control, until: now + BURST_MILLISECONDS };
        if (continues || address === addressOf(this.state)) return this.amend(change);
        this.write();
        history.pushState(null, "", address);
        this.state = { ...this.state, ...change };
        this.onChange?.();
    }

    /** A change that does not count as a step. */
    amend(change: Partial<State>): void {
        this.note(change);
        this.onChange?.();
    }

    /** The same, of what is on the screen already. */
    note(change: Partial<State>): void {
        this.state = { ...this.state, ...change };
        this.timer ??= window.setTimeout(() => this.write(), WRITE_MILLISECONDS);
    }

    private write(): void {
        if (this.timer === undefined) return;
        clearTimeout(this.timer);
        this.timer = undefined;
        history.replaceState(null, "", addressOf(this.state));
    }
}
