// The lobby's list of people who are waiting for an opponent.
import { command, pageOf } from "./api.js";
import { button, html } from "./dom.js";
import { say } from "./words.js";

/**
 * @param {string} name
 * @param {import("./api.js").Terms} terms
 * @param {HTMLElement} action
 */
function row(name, { clock, rated }, action) {
    const terms = `${clock ?? say("WITHOUT_CLOCK")} · ${rated ? say("RATED") : say("CASUAL")}`;
    const words = html(
        "div",
        {},
        html("bdi", { class: "name" }, name),
        html("p", { class: "note" }, terms),
    );
    return html("div", { class: "card row" }, words, action);
}

/**
 * @param {import("./api.js").Lobby} lobby
 * @param {() => void} onChange
 */
export function waitingList({ seek, waiting, open }, onChange) {
    /** @param {string} text */
    const send = async (text) => {
        const { ok, created } = await command(`!${text}`);
        const game = created ?? Number(text.split("#")[1]);
        if (ok && game && !open.some((known) => known.game === game)) location.assign(pageOf(game));
        else onChange();
    };
    const stop = button(say("STOP_SEEKING"), () => send("seek off"), { "data-do": "stop-seeking" });
    const rows = waiting.map((other) => {
        const attributes = { class: "button primary", "data-do": "take" };
        return row(
            other.name,
            other,
            button(say("PLAY"), () => send(other.command), attributes),
        );
    });

    if (seek) rows.unshift(row(say("SEEKING"), seek, stop));
    const list = html("div", { class: "entries" }, ...rows);
    return rows.length > 0 && html("section", {}, html("h2", {}, say("WAITING")), list);
}

/** @param {boolean} isOn */
export function notifySwitch(isOn) {
    const box = html("input", { type: "checkbox", checked: isOn, "data-do": "notify" });

    box.addEventListener("change", async () => {
        const { ok } = await command(`!notify ${box.checked ? "on" : "off"}`);
        if (!ok) box.checked = !box.checked;
    });
    return html("label", { class: "switch" }, box, say("NOTIFY"));
}
