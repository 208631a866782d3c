// The first page: the visitor's games, a form for starting one, and the games that anyone may watch.
import { ask, command, pageOf } from "./api.js";
import { BoardPicture } from "./board.js";
import { isYourMove, pairingOf, statusOf, termsOf } from "./describe.js";
import { button, fill, form, html, part } from "./dom.js";
import { positionAfter } from "./rules.js";
import { guestForm } from "./sign_in.js";
import { levelName, say } from "./words.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {import("./api.js").Lobby} Lobby */

const REFRESH_MS = 5000;

/** @param {Game} game */
function gameCard(game) {
    const picture = new BoardPicture();

    picture.draw(positionAfter(game.moves), game.status === "running");
    picture.element.setAttribute("aria-hidden", "true");
    return html(
        "a",
        { class: `card entry${isYourMove(game) ? " your-move" : ""}`, href: pageOf(game.game) },
        picture.element,
        html(
            "div",
            {},
            html("strong", {}, pairingOf(game)),
            html("p", { class: "note" }, termsOf(game)),
            html("p", { class: "status" }, statusOf(game)),
        ),
    );
}

/**
 * @param {string} heading
 * @param {Game[]} games
 */
function gameList(heading, games) {
    const cards = html("div", { class: "entries" }, ...games.map(gameCard));
    return games.length > 0 && html("section", {}, html("h2", {}, heading), cards);
}

/**
 * A row of radio buttons.
 * @param {string} legend
 * @param {string} name
 * @param {string[][]} options Each is a word of the command, and its label.
 * @param {string} chosen
 */
function choice(legend, name, options, chosen) {
    const labels = options.map(([value, label]) =>
        html(
            "label",
            {},
            html("input", { type: "radio", name, value, checked: value === chosen }),
            html("span", {}, label),
        ),
    );
    return html(
        "fieldset",
        { class: name },
        html("legend", {}, legend),
        html("div", {}, ...labels),
    );
}

/** @param {Lobby} lobby */
function newGameForm(lobby) {
    const opponents = [
        ["play", say("THE_BOT")],
        ["challenge", say("A_FRIEND")],
    ];
    const clocks = [
        ["", say("NO_CLOCK")],
        ["3+2", "3+2"],
        ["5+3", "5+3"],
        ["10+5", "10+5"],
        ["2d", say("TWO_DAYS")],
    ];
    const sides = [
        ["x", say("SIDE_X")],
        ["toss", say("SIDE_TOSS")],
        ["o", say("SIDE_O")],
    ];
    const level = choice(
        say("LEVEL"),
        "level",
        lobby.levels.map((word) => [word, levelName(word)]),
        lobby.level,
    );
    const stakes = choice(
        say("STAKES"),
        "stakes",
        [
            ["", say("RATED")],
            ["casual", say("CASUAL")],
        ],
        "",
    );
    const submit = html("button", { class: "button primary" });

    const start = async () => {
        submit.disabled = true;
        const { created } = await command(
            `!${[...new FormData(element).values()].filter(Boolean).join(" ")}`,
        );
        submit.disabled = false;
        if (created) location.assign(pageOf(created));
    };
    const element = form(
        start,
        { class: "card new-game" },
        html("h2", {}, say("NEW_GAME")),
        choice(say("OPPONENT"), "opponent", opponents, "play"),
        level,
        choice(say("CLOCK"), "time", clocks, ""),
        choice(say("SIDE"), "side", sides, "x"),
        stakes,
        submit,
    );
    // A disabled choice adds no word to the command.
    const suitOpponent = () => {
        const isBot = new FormData(element).get("opponent") === "play";
        level.hidden = level.disabled = !isBot;
        stakes.hidden = stakes.disabled = isBot || !!lobby.you?.guest;
        submit.textContent = isBot ? say("PLAY") : say("MAKE_LINK");
    };
    element.addEventListener("change", suitOpponent);
    suitOpponent();
    return element;
}

export class LobbyPage {
    #own = html("div", { class: "own" });
    #start = html("div", { class: "start" });
    #others = html("div", { class: "others" });
    #trouble = html("p", { class: "lost", role: "alert" });
    #shown = new Map();
    element = html(
        "div",
        { class: "lobby" },
        html("h1", { class: "unseen" }, say("LOBBY")),
        this.#trouble,
        this.#own,
        this.#start,
        this.#others,
    );

    constructor() {
        const refreshIfSeen = () => document.hidden || this.#refresh();

        setInterval(refreshIfSeen, REFRESH_MS);
        document.addEventListener("visibilitychange", refreshIfSeen);
        this.#refresh();
    }

    /**
     * Makes a part anew only if its data has changed, so that a choice or the focus is not lost.
     * @param {Element} element
     * @param {unknown} data
     * @param {() => import("./dom.js").Child[]} make
     */
    #renew(element, data, make) {
        const state = JSON.stringify(data, (key, value) => (key === "left" ? 0 : value));
        if (this.#shown.get(element) !== state) fill(element, ...make());
        this.#shown.set(element, state);
    }

    async #refresh() {
        const { status, data } = await ask("lobby");

        this.#renew(this.#trouble, status === 200, () => [status !== 200 && say("LOST")]);
        if (status !== 200) return;

        /** @type {Lobby} */
        const lobby = data;
        const open = [...lobby.open].sort((a, b) => Number(isYourMove(b)) - Number(isYourMove(a)));
        const live = lobby.live.filter((game) => !game.you);
        this.#renew(this.#own, open, () => [gameList(say("YOUR_GAMES"), open)]);
        this.#renew(this.#start, [lobby.you, lobby.guests], () =>
            lobby.you ? [newGameForm(lobby), this.#signOut(lobby.you)] : [this.#welcome(lobby)],
        );
        this.#renew(this.#others, [live, lobby.finished], () => [
            gameList(say("LIVE_GAMES"), live),
            gameList(say("FINISHED_GAMES"), lobby.finished),
        ]);
        fill(part("aside"), html("bdi", {}, lobby.you?.name ?? ""));
        document.title = open.some(isYourMove)
            ? say("TITLE_YOUR_MOVE", { text: say("TITLE") })
            : say("TITLE");
    }

    /** @param {Lobby} lobby */
    #welcome(lobby) {
        return html(
            "section",
            { class: "card welcome" },
            html("h2", {}, say("WELCOME")),
            html("p", {}, say("RULES")),
            lobby.guests && guestForm(say("PLAY_AS_GUEST"), () => this.#refresh()),
            html("p", { class: "note" }, say("SIGN_IN_HOW")),
        );
    }

    /** @param {{guest: boolean}} you */
    #signOut({ guest }) {
        const signOut = async () => {
            if (guest && !confirm(say("SURE_LEAVE"))) return;
            await command("!web logout");
            this.#refresh();
        };
        return button(say("SIGN_OUT"), signOut, { class: "button quiet", "data-do": "sign-out" });
    }
}
