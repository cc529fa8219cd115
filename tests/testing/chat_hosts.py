"""Hosts that keep their game as JSON between messages, as a chat bot does. Only one is right."""

import json

from bedlam_rules import RuleError, State
from bedlam_rules.hosting import dumps, loads
from bedlam_rules.playing import Session
from bedlam_rules.testing import SessionMachine


class Host:
    """Stores its whole session."""

    def __init__(self, state, options):
        self.options, self.session = options, Session(state, **options)

    def catch_up(self, now):
        self.session.advance(now)
        while self.session.deadline is not None and self.session.deadline <= now:
            self.session.advance(now)

    def receive(self, sender, action, now):
        """Give the events of a message, or the code of its refusal."""
        try:
            return self.session.submit(sender, action).events
        except RuleError as error:
            return error.code

    def restart(self, now):
        self.session = Session.from_data(json.loads(json.dumps(self.session.to_data())))

    def start_anew(self, now, **timing):
        options = self.options | {"now": now, "bots": self.session.bots}
        self.session = Session(loads(dumps(self.session.state), State), **options, **timing)


class RestartsTheTimer(Host):
    def receive(self, sender, action, now):
        reply = super().receive(sender, action, now)
        self.start_anew(now)
        return reply


class ResumesWithAnotherSeed(Host):
    def restart(self, now):
        self.options["seed"] += 1
        self.start_anew(now, seconds_left=self.session.seconds_left)


class LosesAChoice(Host):
    """Stores nothing while some bonus is still to be chosen."""

    stored = None

    def catch_up(self, now):
        super().catch_up(now)
        self.stored = self.session.to_data()

    def restart(self, now):
        if self.stored and self.session.state.pending_bonuses:
            self.session = Session.from_data(self.stored)
        super().restart(now)


class HostMachine(SessionMachine):
    """Looks only at what players could see of a host: its replies, and the game."""

    make_host = Host

    def on_start(self, state, options):
        self.host = self.make_host(state, options)

    def on_wait(self, now, steps):
        self.host.catch_up(now)
        assert self.host.session.state == self.state

    def on_submit(self, sender, action, events):
        assert self.host.receive(sender, action, self.now) == events

    def on_refusal(self, sender, action, code):
        assert self.host.receive(sender, action, self.now) == code

    def on_leave(self, seat, bot):
        self.host.session.set_bot(seat, bot)

    def on_return(self, seat):
        self.host.session.set_bot(seat, None)

    def on_restart(self):
        self.host.restart(self.now)


def machine_for(host):
    return type("Machine", (HostMachine,), {"make_host": host})
