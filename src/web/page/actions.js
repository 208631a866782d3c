// What a visitor can do in a game, other than move: challenges, offers, resigning and rematches.
import { ROOT, ask, command, pageOf, pageOfTournament, startGame } from "./api.js";
import { nameOf } from "./describe.js";
import { button, fill, html, toast } from "./dom.js";
import { guestForm } from "./sign_in.js";
import { say } from "./words.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {import("./dom.js").Child} Child */

const PRIMARY = { class: "button primary" };

/**
 * @param {string} text
 * @param {Child[]} buttons
 */
function question(text, ...buttons) {
    return [html("p", { class: "question", role: "status" }, text), ...buttons];
}

/** The link to this page, for passing on. */
function linkToShare() {
    const label = say("LINK");
    const input = html("input", { readonly: true, value: location.href, "aria-label": label });
    const copy = async () => {
        input.select();
        await navigator.clipboard.writeText(input.value);
        toast(say("COPIED"));
    };

    input.addEventListener("focus", () => input.select());
    // Browsers have no clipboard for a page that came without TLS.
    return html(
        "div",
        { class: "field" },
        input,
        isSecureContext && button(say("COPY"), copy, PRIMARY),
    );
}

/**
 * A tournament and its games have one key.
 * @param {Game} game
 * @param {import("./dom.js").Attributes} attributes
 */
function linkToTournament({ tournament }, attributes = { class: "button" }) {
    if (!tournament) return null;
    const href = pageOfTournament(tournament) + location.hash;
    return html("a", { ...attributes, href, "data-do": "tournament" }, say("TO_TOURNAMENT"));
}

export class Actions {
    element = html("div", { class: "actions" });
    #shown = "";
    /** What the player has been asked to confirm. */
    #asked = "";
    /** @type {import("./api.js").Lobby | null} */
    #lobby = null;

    /**
     * @param {() => void} onSeated Called when the visitor has become a player of the game.
     * @param {(text: string) => void} onAdvice Called with what the coach says at once.
     */
    constructor(onSeated, onAdvice) {
        this.onSeated = onSeated;
        this.onAdvice = onAdvice;
    }

    /**
     * The buttons are made anew only when they differ, so that a tap or the focus is not lost.
     * @param {Game} game
     */
    show(game) {
        const { status, you, offer, rematch, mayClaim } = game;
        const plies = [Math.min(game.moves.length, 2), game.moves.length > game.start];
        const state = JSON.stringify([
            status,
            you,
            offer,
            rematch,
            mayClaim,
            plies,
            this.#asked,
            !this.#lobby,
        ]);
        const hadFocus =
            this.element.contains(document.activeElement) && status === this.game?.status;

        this.game = game;
        if (state === this.#shown) return;
        this.#shown = state;
        fill(this.element, ...this.#choices(game));
        if (hadFocus) [...this.element.querySelectorAll("button")].pop()?.focus();
    }

    /**
     * @param {Game} game
     * @returns {Child[]}
     */
    #choices(game) {
        if (game.status === "challenge") return this.#forChallenge(game);
        if (!game.you) return [linkToTournament(game)];
        if (game.status === "over") return this.#afterGame(game);
        return this.#asked ? this.#confirmation(game) : this.#inGame(game);
    }

    /**
     * @param {string} label
     * @param {string} word The command.
     * @param {Game} game
     * @param {import("./dom.js").Attributes} attributes
     */
    #command(label, word, game, attributes = {}) {
        const meantFor = { game: game.game, question: game.offer?.question };
        const send = () => command(`!${word} #${game.game}`, word === "resign" ? {} : meantFor);
        return button(label, send, { "data-do": word, ...attributes });
    }

    /**
     * A button that asks the coach, in a game where that is allowed.
     * @param {string} label
     * @param {string} word The command.
     * @param {Game} game
     */
    #advice(label, word, game) {
        const send = async () => {
            const { ok, messages } = await command(`!${word} #${game.game}`);
            if (ok && messages?.length) this.onAdvice(messages[0].text);
        };
        return !game.rated && !game.tournament && button(label, send, { "data-do": word });
    }

    /** @param {Game} game */
    #answers(game) {
        return [
            this.#command(say("ACCEPT"), "accept", game, PRIMARY),
            this.#command(say("DECLINE"), "decline", game),
        ];
    }

    /** @param {Game} game */
    #forChallenge(game) {
        if (game.you === game.offer?.by) {
            const share = game.byLink && game.key ? question(say("SHARE"), linkToShare()) : [];
            return [...share, this.#command(say("CANCEL_CHALLENGE"), "cancel", game)];
        }
        if (game.you) return this.#answers(game);
        if (!game.byLink) return [];
        if (!this.#lobby) {
            this.#learnVisitor();
            return [];
        }

        const accept = async () => {
            await command(`!accept ${location.hash.slice(1)}`);
            this.onSeated();
        };
        if (this.#lobby.you)
            return [button(say("ACCEPT"), accept, { ...PRIMARY, "data-do": "accept" })];
        const byChat = say("ACCEPT_IN_CHAT", { code: location.hash.slice(1) });
        return [
            this.#lobby.guests && guestForm(say("ACCEPT"), accept),
            html("p", { class: "note" }, byChat),
        ];
    }

    async #learnVisitor() {
        const { status, data } = await ask("lobby");
        if (status === 200) this.#lobby = data;
        else this.#shown = "";
        if (status === 200 && this.game) this.show(this.game);
    }

    /** @param {Game} game */
    #inGame(game) {
        const { offer } = game;
        if (offer && offer.by !== game.you) {
            const name = nameOf(game, offer.by);
            const text =
                offer.kind === "draw" ? say("ASKS_DRAW", { name }) : say("ASKS_TAKEBACK", { name });
            return question(text, ...this.#answers(game));
        }
        if (offer) {
            const text = offer.kind === "draw" ? say("YOU_ASK_DRAW") : say("YOU_ASK_TAKEBACK");
            return question(text, this.#command(say("WITHDRAW"), "cancel", game));
        }

        const hasMoved = game.moves.length > Math.max(game.start, game.you === "X" ? 0 : 1);
        const confirm = (/** @type {string} */ label, /** @type {string} */ word) =>
            button(label, () => this.#ask(word), { "data-do": word });
        if (game.lesson) return [this.#advice(say("HINT"), "hint", game)];
        return [
            this.#advice(say("HINT"), "hint", game),
            !!game.mayClaim && this.#command(say("CLAIM"), "claim", game, PRIMARY),
            linkToTournament(game),
            !game.puzzle &&
                !game.tournament &&
                this.#command(say("TAKEBACK"), "undo", game, { disabled: !hasMoved }),
            !game.puzzle && confirm(say("DRAW"), "draw"),
            game.moves.length < 2 && !game.tournament
                ? confirm(say("CANCEL_GAME"), "cancel")
                : confirm(say("RESIGN"), "resign"),
        ];
    }

    /** @param {string} word The command to confirm, or none. */
    #ask(word) {
        this.#asked = word;
        if (this.game) this.show(this.game);
    }

    /** @param {Game} game */
    #confirmation(game) {
        const word = this.#asked;
        /** @type {Record<string, string>} */
        const texts = {
            draw: say("SURE_DRAW"),
            cancel: say("SURE_CANCEL"),
            resign: say("SURE_RESIGN"),
        };
        const yes = () => {
            this.#ask("");
            command(`!${word} #${game.game}`);
        };
        return question(
            texts[word],
            button(say("YES"), yes, { class: "button danger", "data-do": "yes" }),
            button(say("NO"), () => this.#ask(""), { "data-do": "no" }),
        );
    }

    /** @param {Game} game */
    #afterGame(game) {
        const { rematch } = game;
        const lobby = html("a", { class: "button", href: ROOT }, say("NEW_GAME"));
        if (game.tournament) return [linkToTournament(game, PRIMARY)];
        if (game.puzzle) {
            const [label, text] = game.lesson
                ? [say("FIRST_GAME"), "!play easy"]
                : [say("NEXT_PUZZLE"), "!puzzle"];
            return [button(label, () => startGame(text), { ...PRIMARY, "data-do": "next" }), lobby];
        }
        if (game.result === null) return [lobby];
        if (!rematch) return [this.#command(say("REMATCH"), "rematch", game, PRIMARY), lobby];
        if (rematch.begun) {
            return [
                html("a", { ...PRIMARY, href: pageOf(rematch.game) }, say("TO_REMATCH")),
                lobby,
            ];
        }

        const next = { ...game, game: rematch.game };
        if (rematch.yours) {
            return question(say("YOU_ASK_REMATCH"), this.#command(say("WITHDRAW"), "cancel", next));
        }
        const name = nameOf(game, game.you === "X" ? "O" : "X");
        return question(say("ASKS_REMATCH", { name }), ...this.#answers(next));
    }
}
