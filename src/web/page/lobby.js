// The first page: the visitor's games, a form for starting one, and the games that anyone may watch.
import { ask, command, pageOf, startGame } from "./api.js";
import { gameList, renew } from "./cards.js";
import { isYourMove } from "./describe.js";
import { button, fill, form, html, part } from "./dom.js";
import { guestForm } from "./sign_in.js";
import { tournamentList } from "./tournament.js";
import { notifySwitch, waitingList } from "./waiting.js";
import { levelName, say } from "./words.js";

/** @typedef {import("./api.js").Lobby} Lobby */

const REFRESH_MS = 5000;
const REFRESH_WHILE_SEEKING_MS = 1500;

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

/**
 * @param {Lobby} lobby
 * @param {() => void} onSeek
 */
function newGameForm(lobby, onSeek) {
    const opponents = [
        ["play", say("THE_BOT")],
        ["challenge", say("A_FRIEND")],
        ...(lobby.you?.guest ? [] : [["seek", say("ANYONE")]]),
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
    const side = choice(say("SIDE"), "side", sides, "x");
    const submit = html("button", { class: "button primary" });

    const start = async () => {
        submit.disabled = true;
        const { created } = await command(
            `!${[...new FormData(element).values()].filter(Boolean).join(" ")}`,
        );
        submit.disabled = false;
        if (created) location.assign(pageOf(created));
        else onSeek();
    };
    const element = form(
        start,
        { class: "card new-game" },
        html("h2", {}, say("NEW_GAME")),
        choice(say("OPPONENT"), "opponent", opponents, "play"),
        level,
        choice(say("CLOCK"), "time", clocks, ""),
        side,
        stakes,
        submit,
    );
    // A disabled choice adds no word to the command.
    const suitOpponent = () => {
        const opponent = String(new FormData(element).get("opponent"));
        const isBot = opponent === "play";
        /** @type {Record<string, string>} */
        const labels = { play: say("PLAY"), challenge: say("MAKE_LINK"), seek: say("SEEK") };
        side.hidden = side.disabled = opponent === "seek";
        level.hidden = level.disabled = !isBot;
        stakes.hidden = stakes.disabled = isBot || !!lobby.you?.guest;
        submit.textContent = labels[opponent];
    };
    element.addEventListener("change", suitOpponent);
    suitOpponent();
    return element;
}

function exercises() {
    return html(
        "div",
        { class: "actions" },
        button(say("LEARN"), () => startGame("!learn"), { "data-do": "learn" }),
        button(say("SOLVE_PUZZLE"), () => startGame("!puzzle"), { "data-do": "puzzle" }),
    );
}

export class LobbyPage {
    #own = html("div", { class: "own" });
    #start = html("div", { class: "start" });
    #others = html("div", { class: "others" });
    #trouble = html("p", { class: "lost", role: "alert" });
    /** @type {Lobby | null} */
    #last = null;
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
        setInterval(() => this.#last?.seek && refreshIfSeen(), REFRESH_WHILE_SEEKING_MS);
        document.addEventListener("visibilitychange", refreshIfSeen);
        this.#refresh();
    }

    async #refresh() {
        const { status, data } = await ask("lobby");

        renew(this.#trouble, status === 200, () => [status !== 200 && say("LOST")]);
        if (status !== 200) return;

        /** @type {Lobby} */
        const lobby = data;
        const open = [...lobby.open].sort((a, b) => Number(isYourMove(b)) - Number(isYourMove(a)));
        const live = lobby.live.filter((game) => !game.you);
        const refresh = () => this.#refresh();
        this.#followPairing(lobby);
        renew(this.#own, [open, lobby.seek, lobby.waiting, lobby.tournaments], () => [
            gameList(say("YOUR_GAMES"), open),
            waitingList(lobby, refresh),
            tournamentList(lobby.tournaments),
        ]);
        renew(this.#start, [lobby.you, lobby.guests], () =>
            lobby.you
                ? [
                      exercises(),
                      newGameForm(lobby, refresh),
                      !lobby.you.guest && notifySwitch(lobby.notify),
                      this.#signOut(lobby.you),
                  ]
                : [this.#welcome(lobby)],
        );
        renew(this.#others, [live, lobby.finished], () => [
            gameList(say("LIVE_GAMES"), live),
            gameList(say("FINISHED_GAMES"), lobby.finished),
        ]);
        fill(part("aside"), html("bdi", {}, lobby.you?.name ?? ""));
        document.title = open.some(isYourMove)
            ? say("TITLE_YOUR_MOVE", { text: say("TITLE") })
            : say("TITLE");
    }

    /**
     * Goes to the game that the visitor's seek has led to.
     * @param {Lobby} lobby
     */
    #followPairing(lobby) {
        const known =
            this.#last?.seek && !lobby.seek ? this.#last.open.map(({ game }) => game) : null;
        const paired = known && lobby.open.find(({ game }) => !known.includes(game));

        this.#last = lobby;
        if (paired) location.assign(pageOf(paired.game));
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
