/** The tabs, and the panel behind each. On a phone the panel opens over the lower part. */
import { button, element, part } from "../dom.js";
import type { Session } from "../session.js";
import { type Tab, tabs } from "../state.js";
import type { Tools } from "../tools.js";
import { capital } from "../words.js";
import { editPanel } from "./edit.js";
import { explorePanel } from "./explore.js";
import { exportPanel } from "./export.js";
import { kitOf, kitPanel } from "./kit.js";
import { makePanel } from "./make.js";

export function side(session: Session, tools: Tools): () => void {
    const { store } = session;
    const { classList } = document.body;
    const makers: Record<Tab, (panel: HTMLElement) => () => void> = {
        explore: (panel) => explorePanel(session, panel),
        make: (panel) => makePanel(session, panel),
        edit: (panel) => editPanel(session, tools, panel),
        kit: (panel) => kitPanel(session, panel),
        export: (panel) => exportPanel(session, panel),
    };
    const choose = (tab: Tab) => {
        classList.toggle("open", tab !== store.state.tab || !classList.contains("open"));
        store.amend({ tab });
    };
    const all = tabs.map((tab) => {
        const handle = Object.assign(
            button(capital(tab), () => choose(tab)),
            { role: "tab" },
        );
        const panel = element("div", { id: tab, role: "tabpanel", ariaLabel: capital(tab) });
        part("tabs").append(handle);
        part("panels").append(panel);
        return { tab, handle, panel, update: makers[tab](panel) };
    });
    part("tabs").onkeydown = ({ key }) => {
        const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const shown = all.filter(({ handle }) => !handle.hidden);
        const at = shown.findIndex(({ tab }) => tab === store.state.tab);
        const next = move ? shown.at((at + move) % shown.length) : undefined;
        next?.handle.focus();
        if (next) choose(next.tab);
    };
    classList.toggle("open", store.state.tab !== "explore");

    return () => {
        document.body.dataset.tab = store.state.tab;
        for (const { tab, handle, panel, update } of all) {
            const chosen = tab === store.state.tab;
            handle.ariaSelected = String(chosen);
            handle.tabIndex = chosen ? 0 : -1;
            handle.hidden = tab === "kit" && !chosen && !kitOf(session);
            panel.hidden = !chosen;
            if (chosen) update();
        }
    };
}
