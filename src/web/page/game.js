// The page of one game. All that it shows comes from the latest update, which the server has stored.
import { Actions } from "./actions.js";
import { Feed, ROOT, ask, command, pageOf } from "./api.js";
import { Board } from "./board.js";
import { isYourMove, moveOf, pairingOf, statusOf, termsOf } from "./describe.js";
import { fill, html, part, setText, toast } from "./dom.js";
import { ReviewGraph, Stepper } from "./history.js";
import { otherSide, positionAfter } from "./rules.js";
import { SeatLine } from "./seat.js";
import { TalkBox } from "./talk.js";
import { awaitNextRound } from "./tournament.js";
import { cellWords, say } from "./words.js";

/** @typedef {import("./api.js").Game} Game */

// Up to this move, a player is reminded of the rules.
const PLIES_WITH_RULES = 6;

/** @param {Board} board */
function confirmSwitch(board) {
    const box = html("input", { type: "checkbox" });

    // A browser that keeps no cookies has no storage either, but then nobody is signed in.
    board.confirms = box.checked = localStorage.getItem("confirm") === "true";
    box.addEventListener("change", () => {
        board.confirms = box.checked;
        localStorage.setItem("confirm", String(box.checked));
    });
    return html("label", { class: "switch" }, box, say("CONFIRM_MOVES"));
}

export class GamePage {
    /** @type {Game | null} */
    #game = null;
    /** How many moves are on the board, or Infinity for all. */
    #plies = Infinity;
    #isConnected = false;
    #isSending = false;

    #heading = html("h1", { class: "unseen" });
    #far = new SeatLine("far");
    #near = new SeatLine("near");
    #board = new Board((cell) => this.#move(cell));
    #lost = html("p", { class: "lost", role: "alert" });
    #status = html("p", { class: "status" });
    #spoken = html("p", { class: "unseen", role: "status" });
    #note = html("p", { class: "note" });
    #coach = html("p", { class: "coach", role: "status" });
    #actions = new Actions(
        () => this.#feed.start(),
        (text) => setText(this.#coach, text),
    );
    #stepper = new Stepper((plies) => this.#step(plies));
    #review = new ReviewGraph((plies) => this.#step(plies));
    #talk = new TalkBox();
    #options = html("div");
    #feed;

    /** @param {string} number */
    constructor(number) {
        this.#feed = new Feed(
            number,
            (event) => this.#hear(event),
            (why) => this.#end(why),
        );
        this.element = html(
            "div",
            { class: "game" },
            this.#heading,
            this.#far.element,
            html("div", { class: "table" }, this.#board.element, this.#lost),
            this.#near.element,
            html(
                "div",
                { class: "panel" },
                html(
                    "div",
                    { class: "card now" },
                    this.#status,
                    this.#spoken,
                    this.#note,
                    this.#coach,
                    this.#actions.element,
                    this.#stepper.element,
                ),
                this.#review.element,
                this.#talk.element,
                this.#options,
            ),
        );
        document.addEventListener("visibilitychange", () => this.#followVisibility());
        // Neither proves anything about this server, so each is a reason to try it anew.
        addEventListener("online", () => this.#feed.start());
        addEventListener("offline", () => this.#feed.start());
        this.#feed.start();
    }

    /**
     * A browser has only six connections for all its tabs, so a hidden page keeps one only while it
     * may have to call its player. A phone may have cut that in silence.
     */
    #followVisibility() {
        if (!document.hidden) this.#feed.start();
        else if (!this.#game?.you || this.#game.status === "over") this.#feed.stop();
    }

    /** @param {"lost" | "missing"} why */
    #end(why) {
        this.#isConnected = false;
        this.#far.stop();
        this.#near.stop();
        if (why === "lost" && this.#game) {
            this.#draw(this.#game);
            return;
        }
        document.title = say("TITLE");
        fill(
            part("main"),
            html(
                "section",
                { class: "card narrow" },
                html("h1", {}, why === "lost" ? say("LOST") : say("MISSING")),
                why === "missing" && html("p", {}, say("MISSING_WHY")),
                html("a", { class: "button", href: ROOT }, say("TO_LOBBY")),
            ),
        );
    }

    /** @param {Game | import("./api.js").Talk | import("./api.js").Message} event */
    #hear(event) {
        if (event.type === "boardUpdate") this.#update(event);
        else if (event.type === "talk") this.#talk.add(event);
        // The page itself shows all that a board or a call would tell.
        else if (event.type === "message" && !event.state && !event.calls) this.#tell(event.text);
    }

    /**
     * Where the coach may speak, its words stay until the next move.
     * @param {string} text
     */
    #tell(text) {
        if (this.#game?.status === "running" && !this.#game.rated) setText(this.#coach, text);
        else toast(text);
    }

    /** @param {Game} game */
    #update(game) {
        const before = this.#game;
        const near = game.you ?? (game.byLink && game.offer ? otherSide(game.offer.by) : "X");

        this.#game = game;
        this.#isConnected = true;
        if (before) this.#tellNews(before, game);
        if (game.status !== "running" || (!game.you && game.step !== before?.step))
            setText(this.#coach, "");
        if (game.you && game.step !== before?.step) this.#plies = Infinity;
        if (game.key) history.replaceState(null, "", `#${game.key}`);
        if (game.you && !this.#options.hasChildNodes())
            fill(this.#options, confirmSwitch(this.#board));
        if (!this.element.isConnected) fill(part("main"), this.element);

        this.#near.show(game, near);
        this.#far.show(game, otherSide(near));
        this.#actions.show(game);
        this.#talk.show(game);
        this.#options.hidden = !game.you || game.status !== "running";
        this.#draw(game);
        this.#reportShown(game);
    }

    /**
     * @param {Game} before
     * @param {Game} game
     */
    #tellNews(before, game) {
        const offerIsGone = before.offer && !game.offer && before.status === "running";

        if (game.you && game.tournament && game.status === "over" && before.status === "running")
            awaitNextRound(game.tournament);
        if (game.rematch?.begun && !before.rematch?.begun)
            location.assign(pageOf(game.rematch.game));
        else if (before.rematch?.yours && !game.rematch) toast(say("REMATCH_OFF"));
        else if (game.moves.length < before.moves.length) toast(say("TAKEN_BACK"));
        else if (offerIsGone && game.status === "running" && game.step === before.step && game.you)
            toast(say("OFFER_OFF"));
    }

    /**
     * The clock starts when the chat or a visible page has shown the player the position.
     * @param {Game} game
     */
    #reportShown(game) {
        if (
            !document.hidden &&
            isYourMove(game) &&
            game.clock &&
            !game.ticking &&
            (game.moves.length >= 2 || game.tournament)
        ) {
            ask(`games/${game.game}/shown`, { step: game.step });
        }
    }

    /** @param {number} plies */
    #step(plies) {
        if (!this.#game) return;
        this.#plies = plies < this.#game.moves.length ? Math.max(plies, 0) : Infinity;
        this.#draw(this.#game);
    }

    /**
     * @param {Game} game
     */
    #noteFor(game) {
        if (game.origin && game.moves.length === game.start) return say("RETRY_NOW");
        if (game.status === "challenge" && game.toss) return say("TOSS");
        if (game.status !== "running") return "";
        if (game.vote) return say("HOW_TO_VOTE", { count: game.vote.window / 1000 });
        if (game.seats.X.kind === "room" || game.seats.O.kind === "room") return "";
        if (!game.you) return say("YOURS_TO_PLAY");
        if (game.puzzle) return game.lesson ? "" : say("PUZZLE_TASK");
        if (game.tournament && isYourMove(game) && game.moves.length < 2) return say("SHOW_UP");
        return game.moves.length < PLIES_WITH_RULES ? say("RULES") : "";
    }

    /** @param {Game} game */
    #draw(game) {
        const plies = Math.min(this.#plies, game.moves.length);
        const isLatest = plies === game.moves.length;
        const isCalled = isYourMove(game);
        const mistake = this.#review.mistakeAfter(plies);
        const played = mistake ? game.moves[plies] : -1;
        const past = mistake
            ? say("BEFORE_MISTAKE", {
                  move: mistake.move,
                  cell: played,
                  other_cell: mistake.better,
              })
            : moveOf(game, plies);
        const status = isLatest ? statusOf(game) : past;

        this.#board.show(positionAfter(game.moves.slice(0, plies)), {
            goesOn: game.status === "running" || !isLatest,
            mayMove: (isCalled || !!game.vote) && isLatest && this.#isConnected,
            better: mistake?.better ?? (isLatest ? game.hint : null) ?? -1,
            played,
        });
        this.#stepper.show(game, plies);
        this.#review.show(game, plies);
        this.element.dataset.status = game.status;
        this.element.classList.toggle("offline", !this.#isConnected);
        this.element.classList.toggle("your-move", isCalled && isLatest);
        setText(this.#lost, this.#isConnected ? "" : say("LOST"));
        setText(this.#status, status);
        setText(this.#spoken, isLatest && plies > 0 ? `${moveOf(game, plies)} ${status}` : status);
        setText(this.#note, mistake?.reason ?? this.#noteFor(game));
        setText(this.#heading, pairingOf(game));
        setText(part("aside"), termsOf(game));
        document.title = isCalled
            ? say("TITLE_YOUR_MOVE", { text: pairingOf(game) })
            : pairingOf(game);
    }

    /** @param {number} cell */
    async #move(cell) {
        if (!this.#game || this.#isSending) return;

        const { game, step, vote, lesson } = this.#game;
        this.#isSending = true;
        this.#board.showPending(cell);
        setText(this.#coach, "");
        // A lesson's correction is worth more than the few seconds of a toast.
        const tell = lesson ? (/** @type {string} */ text) => this.#tell(text) : toast;
        const { ok } = await command(`!move #${game} ${cell}`, { game, step }, tell);
        if (ok && vote) this.#tell(say("VOTED", cellWords(cell)));
        this.#board.showPending(-1);
        this.#isSending = false;
    }
}
