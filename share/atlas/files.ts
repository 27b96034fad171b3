/** Opens the visitor's own files: a stream, a kit, edits, or a text that an importer reads. */
import { messageOf, type Recipe, type Step } from "./protocol.js";
import { step, withEdits } from "./recipes.js";
import type { Session } from "./session.js";
import { openWorld, type State, withKit } from "./state.js";

/** What makes a picture worth seeing of each import. */
const FOLLOWERS: Record<string, Step[] | undefined> = {
    dot: [step("tiles")],
    points: [step("nodes"), step("prune"), step("connect")],
};
const MOST_TEXT_BYTES = 1 << 19; // it goes in the address

async function isStream(file: File): Promise<boolean> {
    const head = await file.slice(0, 1024).text();
    return /\.(wgen|gz)$/i.test(file.name) || /^wgen \d/m.test(head);
}

async function textOf(file: File): Promise<string> {
    const text = file.size <= MOST_TEXT_BYTES ? await file.text() : "\0";
    if (/[\0\ufffd]/.test(text))
        throw new Error(
            `it is not UTF-8 text of at most ${MOST_TEXT_BYTES >> 10} kB; make a stream of it with wgen-import, and open that`,
        );
    return text;
}

async function changeFor(session: Session, file: File): Promise<Partial<State>> {
    const { state, engine, definitions } = session;
    const { name } = file;
    if (await isStream(file)) {
        const stream = { name, version: `${file.size}-${file.lastModified}`, world: 1 };
        await engine.ask(undefined, "hold", stream, file);
        const known = state.world.stream;
        const awaited = known?.name === name && known.version === stream.version;
        return awaited ? {} : { ...openWorld({ stream, steps: [], files: {} }), tab: "explore" };
    }
    const text = await textOf(file);
    const extension = name.split(".").at(-1)?.toLowerCase() ?? "";
    if (extension === "kit" || /^kit\s+\S+\s*$/m.test(text))
        return { ...withKit(state, name, text), tab: "kit" };
    if (extension === "edits")
        return { world: withEdits(state.world, text.trimEnd()), tab: "edit" };
    const importer = definitions.imports.find(({ extensions }) => extensions.includes(extension));
    if (!importer) throw new Error("the page opens streams, kits, edits, DOT, CSV and typed maps");
    const options = { file: name, ...(importer.several && { graph: "1" }) };
    const steps = [step(`import ${importer.name}`, options), ...(FOLLOWERS[importer.name] ?? [])];
    const world: Recipe = { steps, files: { [name]: text } };
    return { ...openWorld(world), tab: "make" };
}

export async function openFiles(session: Session, files: Iterable<File>): Promise<void> {
    for (const file of [...files]) {
        try {
            session.store.go({ ...(await changeFor(session, file)), sheet: false });
            session.retry();
        } catch (error) {
            session.complain(`cannot open ${file.name}: ${messageOf(error)}`);
        }
    }
}
