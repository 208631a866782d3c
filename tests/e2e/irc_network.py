"""An IRC server, the bot, and people, as one test sees them."""

import re

from irc_people import IrcPerson
from irc_servers import Inspircd
from network import Network
from people import Table


class IrcNetwork(Network):
    bot = "ultra"

    def __init__(self, server, daemon):
        super().__init__(server, daemon)
        self.voiced = set()
        self.has_accounts = isinstance(server, Inspircd)
        self.options = daemon.sections["irc"] = {
            "host": "localhost",
            "port": server.port,
            "ca_file": server.authority,
            "nick": self.bot,
        }

    def guest(self, name, **how):
        self.people.append(IrcPerson(self.server, name, self.bot, **how))
        return self.people[-1]

    def person(self, name):
        person = self.guest(name)
        if self.has_accounts:
            person.register(name)
        return person

    def register_bot(self):
        if self.has_accounts and "account" not in self.options:
            operator = self.guest("operator")
            operator.register(self.bot)
            operator.quit()
            self.options.update(account=self.bot, password="secret")

    def start(self):
        """People with no account then take their seats back, as the bot has told them to."""
        self.register_bot()
        present = [person for person in self.people if not person.has_quit]
        # A server that holds back a client's lines is as late to notice that it has gone.
        if self.daemon.log_path.exists() and self.options["port"] == self.server.port:
            self.server.wait_until(lambda: not present[0].sees(self.bot))
        super().start()
        holders = [person for person in present if person.code]
        for person in holders:
            person.say(self.bot, person.code)
        for person in holders:
            person.hear_until(self.bot, "Your seats are yours again")

    def kill(self):
        """A message whose receipt a kill cuts off is sent again."""
        self.daemon.await_empty_outbox()
        self.daemon.kill()

    def another_device(self, person, *rooms):
        person.quit()
        device = self.guest(f"{person.name}2")
        device.log_in(person.name)
        for room in rooms:
            device.join(room)
        return device

    def address(self, person):
        return f"{person.name}@irc.localhost"

    def notifies(self, message, person):
        """As irssi has it."""
        return any(line.startswith(person.name) for line in message.text.split("\n"))

    def mute(self, moderator, room, sparing=()):
        """+m silences everyone who has no voice, so it matters here who is to be spared."""
        for person in sparing:
            if (room, person) not in self.voiced:
                moderator.mode(room, f"+v {person.name}")
                self.voiced.add((room, person))
        moderator.mode(room, "+m")

    def unmute(self, moderator, room):
        moderator.mode(room, "-m")

    def kick(self, moderator, room):
        moderator.command(f"KICK {room} {self.bot}", " KICK ")

    def ban(self, moderator, room, person):
        moderator.mode(room, f"+b *!*{person.name}@*")
        moderator.command(f"KICK {room} {person.name}", " KICK ")

    def let_back(self, moderator, room, person):
        moderator.mode(room, f"-b *!*{person.name}@*")

    def enter(self, person, room):
        person.join(room)

    def leave(self, person, room):
        person.command(f"PART {room}", " PART ")

    def invite(self, person, name):
        """Invites the bot to a new room, and returns that."""
        person.join(f"#{name}")
        person.command(f"INVITE {self.bot} #{name}", " 341 ")
        return f"#{name}"

    def check_board_again(self, table, person, board):
        assert "I am sending you #1 privately" in table.ask(person, "!board")
        whole = person.hear(self.bot)
        assert len(whole.raw) == 12
        assert re.search("Good game, [^!]*!", board.text)[0] in whole

    def table(self, *people, room="#games", modes=None):
        """Starts the bot in a new channel, whose operator is the first person."""
        for person in people:
            person.join(room)
        if modes:
            people[0].mode(room, modes)
        self.configure_room(room)
        self.daemon.finish()
        self.start()
        return Table(room, people)
