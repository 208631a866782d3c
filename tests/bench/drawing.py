"""The size of pictures, and how long a bystander waits behind a burst of them, through Prosody."""

import random
import re
import statistics
import time
from contextlib import ExitStack

from match import Game
from measure import Subject
from xmpp_stage import open_network

from pictures import download

GAMES, ROUNDS = 60, 15


def burst(person, games, chance):
    """A move in every room, and then a command elsewhere. Returns the boards and two times."""
    start = time.perf_counter()
    for room, game in games.items():
        cell = chance.choice(game.legal())
        game.play(cell)
        person.say(room, f"!{cell}")
    assert "Usage: !rules" in person.ask(person.direct(), "!help rules")
    wait = time.perf_counter() - start
    boards = {room: person.hear_until(room, " played ") for room in games}
    return boards, wait, time.perf_counter() - start


def follow_bot(person, games, boards):
    """Takes in the bot's answers, and starts a new game wherever one has ended."""
    for room, game in games.items():
        if game.score is None:
            game.play(int(re.search(r"O played (\d+)", boards[room][-1].text)[1]))
        if game.score is not None:
            games[room] = begin(person, room)


def begin(person, room):
    person.say(room, "!play")
    person.hear_until(room, "your move")
    return Game()


def set_style(person, rooms, style):
    for room in rooms:
        assert style in person.ask(room, f"!set style {style}")


with ExitStack() as stack:
    network, _ = open_network(stack, uploads=True)
    alice, chance = network.person("alice"), random.Random(1)
    rooms = [network.new_room(f"room{number}x") for number in range(GAMES)]
    for room in rooms:
        alice.create(room)
        network.configure_room(room)
    network.start()
    games = {room: begin(alice, room) for room in rooms}
    memory = Subject(network.daemon).megabytes()

    waits, totals, sizes = {"emoji": [], "image": []}, {"emoji": [], "image": []}, []
    for style in ["emoji", "image"] * ROUNDS:
        set_style(alice, rooms, style)
        time.sleep(0.5)
        boards, wait, total = burst(alice, games, chance)
        waits[style].append(wait)
        totals[style].append(total)
        if style == "image":
            addresses = [
                heard.text for room in rooms for heard in boards[room] if "https://" in heard
            ]
            sizes += [len(download(url, network.server.authority)) for url in addresses]
        follow_bot(alice, games, boards)

    print(f"{'median, ms':32}{'emoji':>8}{'image':>8}{'ratio':>8}")
    for name, times in (("the bystander's wait", waits), (f"until all {GAMES} have come", totals)):
        emoji, image = (1000 * statistics.median(times[style]) for style in ("emoji", "image"))
        print(f"{name:32}{emoji:8.1f}{image:8.1f}{image / emoji:8.2f}")
    print(f"{len(sizes)} of {GAMES * ROUNDS} boards came as pictures")
    print(f"median {statistics.median(sizes) / 1000:.1f} kB, largest {max(sizes) / 1000:.1f} kB")
    print(f"resident memory {memory:.1f} MiB, then {Subject(network.daemon).megabytes():.1f} MiB")
