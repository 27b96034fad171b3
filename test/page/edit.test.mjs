import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { finish, open, sh, SMALL } from "./hand.mjs";

const WORLD = "world=nodes,prune,connect&world.0.seed=7&world.0.count=12&world.0.envs=1x1";

before(() => sh("wgen-atlas --new -o site"));
after(finish);

const edits = (hand) => hand.page.inputValue("#edit textarea");
const table = async (hand, name) =>
    JSON.parse(sh(`${await hand.proveCommand()} | wgen-export json | jq -c .${name}s`));

test("dragging, renaming and linking each write a line, which the command has", async () => {
    const hand = await (
        await open("site", `#tab=edit&view=plane,0.5,0.5,440&${WORLD}`, SMALL)
    ).rest();
    const sign = async (id) =>
        (await hand.spots()).find(
            ({ table, as, values }) => table === "node" && as === "sign" && values.id === id,
        ).point;
    const from = await sign(5);
    await hand.drag(from, [from[0] + 12, from[1] - 9]);
    await hand.address("move+node");
    assert.match(await edits(await hand.rest()), /^move node 5 [\d.]+ [\d.]+$/);
    const to = await sign(5);
    assert.ok(Math.hypot(to[0] - from[0] - 12, to[1] - from[1] + 9) < 3, `${from} to ${to}`);

    const kept = await edits(hand);
    await hand.drag(to, [345, to[1]]);
    await hand.page.locator("#status.problem").waitFor();
    assert.equal(await edits(await hand.rest()), kept);

    const name = `"Bob's" #1 $HOME`;
    await hand.type("#name", name);
    await hand.press("button:text-is('Rename')");
    assert.equal((await table(hand, "node")).find(({ id }) => id === 5).name, name);

    const links = await table(hand, "link");
    const degree = (id) => links.filter(({ a, b }) => a === id || b === id).length;
    const { a, b } = links.sort((p, q) => degree(q.a) * degree(q.b) - degree(p.a) * degree(p.b))[0];
    const linked = async () =>
        (await table(hand, "link")).some((link) => link.a === a && link.b === b);
    await hand.press("button:text-is('Link')");
    const ends = [await sign(a), await sign(b)];
    await hand.drag(...ends);
    assert.equal(await linked(), false);
    await hand.tap(ends[0]);
    await hand.tap(ends[1]);
    assert.equal(await linked(), true);
    await hand.press("text=Undo the last line");
    assert.match(await edits(hand), /remove link \d+ \d+$/);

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

test("a room or a rectangle of a place's level is rolled again", async () => {
    const level = "level=tiles,coast&level.0.kit=crypt";
    const hand = await (
        await open("site", `#3&tab=edit&view=grid,0.5,0.35,480&${WORLD}&${level}`, SMALL)
    ).rest();
    const tiles = async () =>
        JSON.parse(sh(`${await hand.proveCommand()} | wgen-export json | jq -c .layers.tile`));
    const before = await tiles();
    const { point } = (await hand.spots()).find(({ values }) => values.slot === "monster");
    await hand.drag([point[0] - 110, point[1] - 110], [point[0] + 110, point[1] + 110]);
    await hand.address("reroll");
    assert.match(await edits(await hand.rest()), /^level 3 reroll( \d+){4} 1$/);
    assert.ok((await tiles()).join("") !== before.join(""));
    await hand.tap(point);
    await hand.address("%0A");
    assert.match(await edits(await hand.rest()), /\nlevel 3 reroll (room|piece) \d+ 2$/);
    assert.match(await hand.proveCommand(), /reroll (room|piece)/);
    assert.match(await hand.text("#verdict summary"), /pass/);
    await hand.close();
});

test("edits come after history, whose story takes a place's new name", async () => {
    const address = WORLD.replace("connect", "connect,realms");
    const node = sh(`wgen-nodes -s 7 --count 12 --envs 1x1 | wgen-prune | wgen-connect |
        wgen-realms | wgen-export json | jq '.tables.event[-1].node'`);
    const hand = await (await open("site", `#tab=edit&place=${node}&${address}`, SMALL)).rest();
    await hand.type("#name", "Home");
    await hand.press("button:text-is('Rename')");
    assert.match(await hand.proveCommand(), /wgen-realms \| wgen-edit /);
    await hand.press("button:text-is('Explore')");
    assert.match(await hand.text(".story"), /Home/);
    await hand.close();
});
