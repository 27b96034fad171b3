import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { finish, open, sh } from "./hand.mjs";

const SMALL = { viewport: { width: 900, height: 640 } };
const WORLD = "world=nodes,prune,connect&world.0.seed=7&world.0.count=12&world.0.envs=1x1";

before(() => sh("wgen-atlas --new -o site"));
after(finish);

const edits = (hand) => hand.page.inputValue("#edit textarea");
const table = async (hand, name) =>
    JSON.parse(sh(`${await hand.proveCommand()} | wgen-export json | jq -c .${name}s`));

test("dragging, renaming and linking each write a line, which the command has", async () => {
    const hand = await (
        await open("site", `#tab=edit&view=plane,0.5,0.5,500&${WORLD}`, SMALL)
    ).rest();
    const sign = async (id) =>
        (await hand.spots()).find(
            ({ table, as, values }) => table === "node" && as === "sign" && values.id === id,
        ).point;
    const from = await sign(5);
    await hand.drag(from, [from[0] + 12, from[1] - 9]);
    assert.match(await edits(hand), /^move node 5 [\d.]+ [\d.]+$/);
    const to = await sign(5);
    assert.ok(Math.hypot(to[0] - from[0] - 12, to[1] - from[1] + 9) < 3, `${from} to ${to}`);

    const name = `"Bob's" #1 $HOME`;
    await hand.tap(to);
    await hand.type("#name", name);
    await hand.press("button:text-is('Rename')");
    assert.equal((await table(hand, "node")).find(({ id }) => id === 5).name, name);

    const links = await table(hand, "link");
    const degree = (id) => links.filter(({ a, b }) => a === id || b === id).length;
    const { a, b } = links.sort((p, q) => degree(q.a) * degree(q.b) - degree(p.a) * degree(p.b))[0];
    const linked = async () =>
        (await table(hand, "link")).some((link) => link.a === a && link.b === b);
    await hand.press("button:text-is('Link')");
    await hand.drag(await sign(a), await sign(b));
    assert.equal(await linked(), false);
    await hand.tap(await sign(a));
    await hand.tap(await sign(b));
    assert.equal(await linked(), true);
    await hand.press("text=Undo the last line");
    assert.equal(await linked(), false);

    await hand.download("#edit button:text-is('Download')");
    const base = (await hand.text("#command")).replace(/\| wgen-edit .*/, "");
    assert.equal(
        sh(`${base} | wgen-edit -f world.edits | wgen-info --hash`),
        await hand.text("#hash"),
    );
    await hand.type("#edit textarea", `${await edits(hand)}\nmove node 77 1 1`);
    assert.equal(await hand.text("#edit .faulty"), "4");
    await hand.close();
});
