"""The rare situations of play, recognised from the outside."""

from bedlam_rules import Outcome, Phase, apply_bonus, check_win, score_turn

RARE = {
    "bonus",
    "several bonuses",
    "twist",
    "crowning",
    "stop at the start",
    "stop at the far end",
    "denied win",
    "tie",
}


def situations(state):
    """Those that a state shows, directly or one transition later."""
    if state.phase is Phase.SWAPPING:
        return _shown(score_turn(state))
    later = [apply_bonus(state, seat) for seat in state.pending_bonuses]
    return _shown(state).union(*map(_shown, later))


def _shown(state):
    far_end = state.theme.board.length - 1
    rules = state.theme.rules
    bonuses = sum(score.outcome is Outcome.BONUS for score in state.scores)
    pushed = {push for _, push in state.bonuses_used}
    found = {
        "bonus": bonuses > 0,
        "several bonuses": bonuses > 1,
        "tie": len(check_win(state)) > 1,
    }
    shown = {name for name, happened in found.items() if happened}
    turn = zip(state.pieces_before, state.scores, state.pieces, strict=True)
    for seat, (before, score, after) in enumerate(turn):
        by_cards = before.progress + score.move
        reached_home = by_cards >= 2 * far_end and (before.crowned or rules.carry_over)
        found = {
            "twist": score.outcome is Outcome.PENALTY,
            "crowning": after.crowned and not before.crowned,
            "stop at the start": by_cards < 0 == after.progress,
            "stop at the far end": before.crowned and by_cards < far_end == after.progress,
            "denied win": reached_home and seat in pushed and after.progress < 2 * far_end,
        }
        shown |= {name for name, happened in found.items() if happened}
    return shown
