"""A user's FastAPI app. Unlike the tests, it is checked by ``mypy --strict``."""

from fastapi import FastAPI
from pydantic import BaseModel

from bedlam_rules import deal, load_theme
from bedlam_rules.hosting import step, view
from bedlam_rules.playing import BotMaker, ExpertBot, play
from bedlam_rules.pydantic import Action, Event, Record, State, View

START: State = deal(load_theme("bedlam"), 3, seed=1)
app = FastAPI()


class Reply(BaseModel):
    events: list[Event]
    view: View


@app.post("/act")
def act(action: Action) -> Reply:
    state, events = step(START, 0, action)
    return Reply(events=list(events), view=view(state, 0))


@app.post("/winners")
def winners(record: Record) -> tuple[int, ...]:
    return record.end.winners


@app.get("/game")
def game() -> Record:
    bots: list[BotMaker | str] = [ExpertBot, "collector"]
    return play(START.theme, 3, seed=1, bots=bots)
