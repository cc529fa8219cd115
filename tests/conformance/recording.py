"""Sets up positions, and records what the library makes of them as cases.

Whoever writes a case says what it should show, such as where the pieces end. Recording fails if
the library does otherwise, so a broken rule cannot quietly become the published answer.
"""

from bedlam_rules import RuleError, Theme, deal
from bedlam_rules.hosting import HOST, TimeUp, step, to_data, view
from tests.builders import dealt, has_house_rules, progress


def letters(players=4, **tables):
    """A theme in which lane 0 shows only A, lane 1 only B, and so on. The finish is at 22."""
    lanes = [[picture] * 12 for picture in "ABCDEFGH"[:players]]
    data = {"name": "Letters", "pictures": list("ABCDEFGH"), "board": {"lanes": lanes}}
    return Theme.from_data(data).replace(**tables)


def position(*hands, players=4, at=(), level="advanced", turn=1, deck=None, jumps=None, **rules):
    """Give the first seats these hands and this progress, and spread the other cards thinly."""
    theme = letters(players, deck=deck or {}, board={"jumps": jumps or {}}, rules=rules)
    return dealt(theme, *hands, players=players, at=at, level=level, turn=turn)


def after(state, *moves):
    """Take some ``(sender, action)`` steps."""
    for sender, action in moves:
        state, _ = step(state, sender, action)
    return state


def scored(*hands, **options):
    return after(position(*hands, **options), (HOST, TimeUp()))


def _case(kind, clause, name, theme, /, **fields):
    needs = 2 if has_house_rules(theme) else 1
    return {"name": name, "clause": clause, "format": needs, "kind": kind, **fields}


def step_case(clause, name, state, sender, action, *, ends=(), won=(), refusal=None):
    """``ends`` is the progress of the first seats afterwards, and ``won`` the winners."""
    given = {"sender": "host" if sender is HOST else sender, "action": to_data(action)}
    case = _case("step", clause, name, state.theme, state=to_data(state), **given)
    try:
        state, events = step(state, sender, action)
    except RuleError as error:
        case["refusal"] = error.code.value
    else:
        assert (progress(state, len(ends)), state.winners) == (list(ends), tuple(won)), name
        case |= {"next_state": to_data(state), "events": list(map(to_data, events))}
    assert case.get("refusal") == refusal, name
    return case


def time_up_case(clause, name, state, *ends, won=(), bonuses=()):
    """``bonuses`` is the seats that win one."""
    assert after(state, (HOST, TimeUp())).pending_bonuses == tuple(bonuses), name
    return step_case(clause, name, state, HOST, TimeUp(), ends=ends, won=won)


def deal_case(clause, name, theme, players, *, seed=1, refusal=None, **choices):
    choices = {"level": "main", "lanes": None, "progress": None} | choices
    given = {"theme": theme.to_data(), "players": players, "seed": str(seed), **choices}
    case = _case("deal", clause, name, theme, **given)
    try:
        case["state"] = to_data(deal(theme, players, seed=seed, **choices))
    except RuleError as error:
        case["refusal"] = error.code.value
    assert case.get("refusal") == refusal, name
    return case


def view_case(clause, name, state, seat):
    seen = to_data(view(state, seat), with_theme=False)
    return _case("view", clause, name, state.theme, state=to_data(state), seat=seat, view=seen)
