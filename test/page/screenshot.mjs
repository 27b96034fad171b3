// usage: WGEN_BUILD=build node screenshot.mjs ATLAS PICTURE.png
// Takes the README's picture of the page: the workbench, close to the largest realm's capital.
import { resolve } from "node:path";
import { finish, open } from "./hand.mjs";

const [site, path] = process.argv.slice(2);
const hand = await (await open(resolve(site))).rest();
await hand.press("#explore section:has-text('Realms and their capitals') a");
await hand.press("#tabs >> text=Make");
await hand.page.screenshot({ path });
await hand.close();
await finish();
