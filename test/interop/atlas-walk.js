// Added to an atlas's page: uses it as a visitor would, and writes what it saw as JSON.
addEventListener("load", async () => {
    const one = selector => document.querySelector(selector), all = selector => [...document.querySelectorAll(selector)];
    const until = async holds => {
        while (!holds())
            await new Promise(resolve => setTimeout(resolve, 20));
    };
    const showing = name => until(() => one("#picture").src.endsWith(name) && one("#picture").complete && one("#picture").naturalWidth);
    const box = () => one("#picture").getBoundingClientRect();
    const pointer = (target, type, clientX) => target.dispatchEvent(new PointerEvent(type, {clientX, bubbles: true}));
    // Clicks whatever is uppermost at the pin, so that a pin out of sight or covered fails.
    const click = pin => {
        const {x, y, width, height} = pin.getBoundingClientRect();
        document.elementFromPoint(x + width / 2, y + height / 2).click();
    };

    await showing("map.png");
    const seen = {places: all(".pin.place").length, names: all(".pin.place").map(pin => pin.textContent)}, before = box();
    one("#view").dispatchEvent(new WheelEvent("wheel", {deltaY: -120, cancelable: true}));
    const zoomed = box();
    pointer(one("#view"), "pointerdown", 100);
    pointer(window, "pointermove", 160);
    pointer(window, "pointerup", 160);
    Object.assign(seen, {zoom: Math.round(10 * zoomed.width / before.width) / 10, pan: Math.round(box().x - zoomed.x)});
    one("#fit").click();

    click(one('.pin[href="#0"]'));
    await showing("levels/0.png");
    Object.assign(seen, {title: one("h1").textContent, command: one("pre").textContent, marks: all(".pin.mark").length,
                         exits: all(".pin.exit").map(pin => Number(pin.hash.slice(1)))});
    click(one(".pin.exit"));
    await showing(`levels/${seen.exits[0]}.png`);
    seen.back = one(".pin.exit.here").hash;
    one("#back").click();
    await showing("map.png");
    seen.injected = all("b, img:not(#picture)").length + Number("hit" in window);
    document.body.textContent = `SEEN ${encodeURIComponent(JSON.stringify(seen))} END`;
});
