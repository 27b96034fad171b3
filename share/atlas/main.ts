/** Starts the Worker, and joins the page's parts to the session. */
import { part } from "./dom.js";
import { acceptDrops } from "./drop.js";
import { Engine } from "./engine.js";
import { dock } from "./panels/dock.js";
import { heading } from "./panels/heading.js";
import { looks } from "./panels/looks.js";
import { search } from "./panels/search.js";
import { sheet } from "./panels/sheet.js";
import { side } from "./panels/side.js";
import { status } from "./panels/status.js";
import { verdict } from "./panels/verdict.js";
import { pointing } from "./pointing.js";
import { messageOf } from "./protocol.js";
import { Session } from "./session.js";
import { Store } from "./store.js";
import { Tools } from "./tools.js";
import { Viewer } from "./view/viewer.js";

async function start(): Promise<void> {
    const engine = new Engine();
    const definitions = await engine.start();
    const store = new Store();
    const viewer = new Viewer(part<HTMLCanvasElement>("map"), engine);
    const session = new Session(store, engine, definitions, viewer);
    const tools = new Tools(session);
    const panels = [heading, search, looks, sheet, verdict, dock, status];
    const updates = panels.map((make) => make(session));
    updates.push(side(session, tools), pointing(session, tools), () => tools.update());
    acceptDrops(session);

    let due = false;
    session.onChange = viewer.onChange = () => {
        if (due) return;
        due = true;
        queueMicrotask(() => {
            due = false;
            for (const update of updates) update();
        });
    };
    store.onChange = () => session.follow();
    session.follow();
}

start().catch((error: unknown) => {
    part("status").className = "problem alone";
    part("status").textContent = `The page could not start: ${messageOf(error)}`;
});
