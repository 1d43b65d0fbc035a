"""Every tap of every browser test must show on the screen by the next frame, with no help from the server."""

UNANSWERED = "A tap was not answered within a frame:"

# From a press until the frame after its click, nothing that the page sends leaves it. The script runs before
# a test can install a clock, so its frames and timers are the real ones.
WATCH_TAPS = """(() => {
    const nextFrame = requestAnimationFrame.bind(window), later = setTimeout.bind(window);
    const [{send}, fetchNow] = [WebSocket.prototype, fetch.bind(window)];
    let held = null, changes = [], tapped = null;
    const release = () => { const due = held ?? []; held = null; for (const go of due) go(); };
    const whenFree = (go) => (held ? held.push(go) : go());
    WebSocket.prototype.send = function (text) {
        whenFree(() => this.readyState === 1 && send.call(this, text));
    };
    window.fetch = (...request) => new Promise(whenFree).then(() => fetchNow(...request));

    const observer = new MutationObserver((records) => changes.push(...records));
    const shows = ({type, target, attributeName, oldValue}) => {
        const element = target instanceof Element ? target : target.parentElement;
        if (!element || element.closest(".visually-hidden, .shields")) return false;
        // Hako Onna marks its whole screen as pending, which has no look.
        if (type !== "attributes") return true;
        return !element.matches(".hako") && element.getAttribute(attributeName) !== oldValue;
    };
    const press = ({target, key, repeat}) => {
        if (repeat || (key && key !== "Enter" && key !== " ")) return;
        const button = target.closest?.("button");
        // What is chosen already has nothing to show, and a plain form is the browser's to answer.
        const exempt = "[aria-pressed=true], [aria-busy=true], form[action] *";
        tapped = button && !button.matches(exempt) ? button : null;
        if (!tapped) return;
        [held, changes] = [held ?? [], []];
        const everything = {subtree: true, childList: true, characterData: true, attributeOldValue: true};
        observer.observe(document, everything);
        // A finger may stay down.
        if (!key) later(() => tapped === button && release(), 100);
    };
    const check = () => {
        const button = tapped;
        tapped = null;
        if (button) nextFrame(() => {
            if (![...changes, ...observer.takeRecords()].some(shows)) {
                console.error(`UNANSWERED ${button.outerHTML.slice(0, 200)}`);
            }
            if (!tapped) observer.disconnect();
            release();
        });
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, press, true);
    addEventListener("click", check, true);
})()""".replace("UNANSWERED", UNANSWERED)
