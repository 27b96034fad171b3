// The driver that tool.py describes, on the npm package.
import { readFileSync, writeFileSync } from "node:fs";
import { load } from "wgen";

const [action, form, ...words] = process.argv.slice(2);
const options = {};
for (let i = 0; i < words.length; i += 2) (options[words[i]] ??= []).push(words[i + 1]);
const given = readFileSync(0);
const wgen = await load();
if (action.startsWith("write ")) {
    writeFileSync(1, wgen.read(given).write(action.slice("write ".length), options));
} else {
    const imports = action.startsWith("import ");
    if (imports) options.file = { name: "stdin", bytes: given };
    const from = given.length > 0 && !imports ? wgen.read(given) : wgen;
    for (const world of from.runAll(action, options)) writeFileSync(1, world.write(form));
}
