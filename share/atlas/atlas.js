// Shows the world at "#" and a place's level at "#ID". Data comes as scripts that call showWorld
// and showLevel, because a page opened from disk may not fetch. Text from the world only ever
// becomes text nodes.
"use strict";
const [view, picture, pinBoard, panel] = ["view", "picture", "pins", "panel"].map(id => document.getElementById(id));
const CLOSEST = 3, ZOOM_STEP = 1.5, PAN_STEP = 80, DRAG_PIXELS = 4, LETTER_PIXELS = 7, LABEL_PIXELS = 30;
const MARGIN_PIXELS = 52, MOST_LABELS = 250;
let world, places, shown, pins = [], camera, worldCamera, cameFrom, dragged;

function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

const nameOf = place => place.name || `Place ${place.id}`;
const linkTo = place => element("a", {href: `#${place.id}`}, nameOf(place));
const row = (left, right) => element("li", {}, left, element("small", {}, String(right)));
const section = (title, ...parts) => [element("h2", {}, title), ...parts];
const list = rows => element("ul", {}, ...rows);
const command = text => element("pre", {}, text);

function fittingScale() {
    return Math.min((view.clientWidth - 2 * MARGIN_PIXELS) / shown.width,
                    (view.clientHeight - 2 * MARGIN_PIXELS) / shown.height);
}

// Moves everything to the camera. A name gives way to those before it.
function redraw() {
    const {x, y, scale} = camera, taken = [];
    picture.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    for (const pin of pins) {
        const left = x + pin.x * scale, top = y + pin.y * scale, half = pin.label.length * LETTER_PIXELS / 2 + 12;
        const seen = left > 0 && top > 0 && left < view.clientWidth && top < view.clientHeight;
        const named = pin.named && seen && taken.length < MOST_LABELS && taken.every(other =>
            Math.abs(other.left - left) > other.half + half || Math.abs(other.top - top) > LABEL_PIXELS);
        if (named)
            taken.push({left, top, half});
        pin.element.style.transform = `translate(${left}px, ${top}px)`;
        pin.element.classList.toggle("quiet", !named);
    }
}

function fit() {
    const scale = Math.max(fittingScale(), 0.01);
    camera = {scale, x: (view.clientWidth - shown.width * scale) / 2, y: (view.clientHeight - shown.height * scale) / 2};
    redraw();
}

function zoom(factor, x = view.clientWidth / 2, y = view.clientHeight / 2) {
    const scale = Math.min(Math.max(camera.scale * factor, fittingScale() / 2), CLOSEST);
    factor = scale / camera.scale;
    camera = {scale, x: x - (x - camera.x) * factor, y: y - (y - camera.y) * factor};
    redraw();
}

function pan(across, down) {
    camera = {...camera, x: camera.x + across, y: camera.y + down};
    redraw();
}

// A pin that leads to a place shows its name; any other only when pointed at.
function pin({x, y}, label, kind, place) {
    const target = place ? {href: `#${place.id}`, draggable: false} : {};
    const here = place && place.id === cameFrom ? " here" : "";
    return {x, y, label, named: Boolean(place),
            element: element(place ? "a" : "div", {className: `pin ${kind}${here}`, ...target}, element("span", {}, label))};
}

function show(scene, source, title, newPins, parts) {
    shown = scene;
    pins = newPins;
    document.title = title;
    Object.assign(picture, {src: source, width: scene.width, height: scene.height});
    pinBoard.replaceChildren(...pins.map(each => each.element));
    panel.replaceChildren(...parts);
    panel.scrollTop = 0;
    fit();
}

function placeList() {
    const rows = [...places.values()].sort((a, b) => nameOf(a).localeCompare(nameOf(b))).map(place =>
        row(linkTo(place), [place.biome || place.env, place.role === "field" ? "" : place.role].filter(Boolean).join(", ")));
    const search = element("input", {type: "search", placeholder: "Find a place", ariaLabel: "Find a place"});
    search.oninput = () => rows.forEach(each => each.hidden = !each.textContent.toLowerCase().includes(search.value.toLowerCase()));
    return [search, list(rows)];
}

function openWorld() {
    const rank = place => place.role === "start" ? 0 : place.role === "boss" ? 1 : place.port ? 2 : 3;
    const ranked = [...places.values()].sort((a, b) => rank(a) - rank(b));
    const start = ranked.find(place => place.role === "start"), title = `World ${world.seed}`;
    show(world, "map.png", title, ranked.map(place => pin(place, nameOf(place), "place", place)), [
        element("h1", {}, title),
        element("p", {}, "Click a place to see its level.", ...(start ? [" The journey starts at ", linkTo(start), "."] : [])),
        ...section("Remake it", command(`${world.command} > world.wgen`)),
        ...section(`${places.size} places`, ...placeList())]);
    camera = worldCamera || camera;
    redraw();
}

function contents(marks) {
    const counts = new Map();
    for (const {slot, what} of marks) {
        const key = JSON.stringify([what || slot, what && what !== slot ? slot : ""]);
        counts.set(key, (counts.get(key) || 0) + 1);
    }
    return [...counts].map(([key, count]) => {
        const [what, slot] = JSON.parse(key);
        return row(count > 1 ? `${what} × ${count}` : what, slot);
    });
}

function showLevel(level) {
    if (location.hash !== `#${level.id}`)
        return;
    const place = places.get(level.id), exits = level.exits.filter(exit => places.has(exit.to));
    const facts = Object.entries({...place, kit: level.kit, site: level.site}).filter(([key, value]) =>
        !["x", "y", "name"].includes(key) && (value || key === "id" || key === "depth"));
    show(level, `levels/${level.id}.png`, nameOf(place), [
        ...exits.map(exit => pin(exit, nameOf(places.get(exit.to)), "exit", places.get(exit.to))),
        ...level.marks.map(mark => pin(mark, mark.what || mark.slot, "mark"))], [
        element("a", {href: "#", id: "back"}, "← World map"),
        element("h1", {}, nameOf(place)),
        ...section("Ways out", list(exits.map(exit =>
            row(linkTo(places.get(exit.to)), (exit.kind === "sea" ? "by sea" : "by road") + (exit.lock ? `, needs key ${exit.lock}` : ""))))),
        ...section("What is here", list(contents(level.marks))),
        ...section("The place", list(facts.map(([key, value]) => row(key, value)))),
        ...section("Remake it", command(level.command))]);
}

function follow() {
    const id = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : -1;
    if (shown === world)
        worldCamera = camera;
    cameFrom = shown && shown.id;
    if (!places.has(id))
        return openWorld();
    const script = element("script", {src: `levels/${id}.js`});
    script.onload = () => script.remove();
    document.body.append(script);
}

// One pointer pans; two also zoom about their middle.
function listenForDrags() {
    const pointers = new Map();
    view.onpointerdown = event => {
        dragged = false;
        pointers.set(event.pointerId, event);
    };
    onpointerup = onpointercancel = event => pointers.delete(event.pointerId);
    onpointermove = event => {
        const last = pointers.get(event.pointerId), apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
        if (!last || !(dragged ||= apart(last, event) > DRAG_PIXELS))
            return;
        const other = [...pointers.values()].find(pointer => pointer !== last);
        pan((event.x - last.x) / pointers.size, (event.y - last.y) / pointers.size);
        if (other)
            zoom(apart(event, other) / Math.max(apart(last, other), 1), (event.x + other.x) / 2, (event.y + other.y) / 2);
        pointers.set(event.pointerId, event);
    };
    view.onclick = event => !dragged || event.detail === 0;
}

function showWorld(data) {
    world = data;
    places = new Map(world.places.map(place => [place.id, place]));
    const keys = {
        "+": () => zoom(ZOOM_STEP), "=": () => zoom(ZOOM_STEP), "-": () => zoom(1 / ZOOM_STEP),
        ArrowLeft: () => pan(PAN_STEP, 0), ArrowRight: () => pan(-PAN_STEP, 0),
        ArrowUp: () => pan(0, PAN_STEP), ArrowDown: () => pan(0, -PAN_STEP), Escape: () => location.hash = ""};
    view.onkeydown = event => void keys[event.key]?.();
    view.onwheel = event => {
        event.preventDefault();
        zoom(ZOOM_STEP ** (-event.deltaY / (event.deltaMode ? 4 : 120)), event.x, event.y);
    };
    document.getElementById("closer").onclick = keys["+"];
    document.getElementById("further").onclick = keys["-"];
    document.getElementById("fit").onclick = onresize = fit;
    onhashchange = follow;
    listenForDrags();
    openWorld();
    worldCamera = camera;
    if (location.hash)
        follow();
}
