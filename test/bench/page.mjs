// usage: page.mjs ATLAS
// Prints the median seconds from choosing a place to its level being drawn, in Chromium.
import { resolve } from "node:path";
import { finish, open } from "../page/hand.mjs";

const PLACES = 21;
const hand = await (await open(resolve(process.argv[2]))).rest();
const seconds = [];
for (let place = 0; place < PLACES; place++) {
    const start = performance.now();
    await hand.page.evaluate(
        (id) =>
            new Promise((changed) => {
                addEventListener("hashchange", changed, { once: true });
                location.hash = id;
            }),
        `#${place * 9}`,
    );
    await hand.rest();
    seconds.push((performance.now() - start) / 1000);
}
console.log(seconds.sort((a, b) => a - b)[PLACES >> 1]);
await hand.close();
await finish();
