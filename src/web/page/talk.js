// What people say in a game with !say, and the players' line for adding to it.
import { command } from "./api.js";
import { form, html, toast } from "./dom.js";
import { say } from "./words.js";

const SAID_MAX = 300;

export class TalkBox {
    #lines = html("div", { class: "lines", role: "log", tabindex: 0, "aria-label": say("TALK") });
    #input = html("input", {
        maxlength: SAID_MAX,
        autocomplete: "off",
        enterkeyhint: "send",
        placeholder: say("TALK_HERE"),
        "aria-label": say("TALK_HERE"),
    });
    #form = form(
        () => this.#send(),
        { class: "field" },
        this.#input,
        html("button", { class: "button" }, say("SEND")),
    );
    element = html(
        "section",
        { class: "card talk" },
        html("h2", {}, say("TALK")),
        this.#lines,
        this.#form,
    );
    #game = 0;
    #last = 0;

    /** @param {import("./api.js").Game} game */
    show(game) {
        const hasListeners = game.status === "running" || game.result !== null;

        this.#game = game.game;
        this.#form.hidden = !game.you || !hasListeners;
        this.element.hidden = this.#form.hidden && this.#last === 0;
    }

    /**
     * A new connection brings the earlier lines again.
     * @param {import("./api.js").Talk} talk
     */
    add({ id, name, side, text, earlier }) {
        if (id <= this.#last) return;
        this.#last = id;
        this.element.hidden = false;
        this.#lines.append(
            html(
                "p",
                {},
                html("bdi", { class: "speaker", "data-side": side }, name),
                !side && html("span", { class: "badge" }, say("WATCHING")),
                " ",
                html("bdi", {}, text),
            ),
        );
        this.#lines.scrollTop = this.#lines.scrollHeight;
        // On a phone this box is far below the board.
        if (!earlier && this.#lines.getBoundingClientRect().bottom > innerHeight)
            toast(say("SAID", { name, text }));
    }

    async #send() {
        const text = this.#input.value;
        if (!text.trim()) return;
        this.#input.value = "";
        const { ok } = await command(`!say #${this.#game} ${text}`);
        if (!ok && !this.#input.value) this.#input.value = text;
    }
}
