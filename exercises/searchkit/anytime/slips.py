"""Each broken rule of ARA*, in words."""

from __future__ import annotations

from collections.abc import Sequence

from grader.checking import translator
from searchkit.anytime.replay import Slip
from searchkit.anytime.results import Round
from searchkit.bestfirst.judging import WRONG_PARENT
from searchkit.paths import Flaw, label

_ = translator(__file__)


def flaw_of(slip: Slip, rounds: Sequence[Round]) -> Flaw:
    ledger = slip.ledger
    least, rival = ledger.least()
    told = {
        "w": float(ledger.w),
        "state": label(slip.state),
        "own": ledger.key(slip.state) if slip.state in ledger.g else 0,
        "rival": label(rival),
        "least": least,
        "found": ledger.goal_cost,
        "cost": rounds[slip.round].pair.cost,
    }
    match slip.kind:
        case "out_of_order":
            return Flaw(
                _("Your search expanded a state while another was waiting with a lower key."),
                _(
                    "With w = {w}, it expanded {state} (key {own}) while {rival} was waiting "
                    "with key {least}.",
                    **told,
                ),
            )
        case "past_goal":
            return Flaw(
                _("A round went on when no waiting key was below the goal's."),
                _(
                    "With w = {w}, it expanded {state} (key {own}) although the goal's key was "
                    "already {found}.",
                    **told,
                ),
            )
        case "twice":
            return Flaw(
                _("Your search expanded a state again within one round, after its g fell."),
                _("With w = {w}, it expanded {state} a second time in the same round.", **told),
            )
        case "redone":
            return Flaw(
                _("Your search repeats work that an earlier round had done."),
                _(
                    "With w = {w}, it expanded {state} again, although no cheaper route to it "
                    "had been found.",
                    **told,
                ),
            )
        case "stopped_early":
            return Flaw(
                _("A round ended while a state with a lower key than the goal's was waiting."),
                _(
                    "With w = {w}, it settled for a path of cost {cost} while {rival} was still "
                    "to be expanded, with key {least}.",
                    **told,
                ),
            )
        case "worse_path":
            return Flaw(
                _("The path that you yield is worse than the one your expansions found."),
                _(
                    "With w = {w}, its expansions reached the goal for {found}, yet its path "
                    "costs {cost}.",
                    **told,
                ),
                WRONG_PARENT,
            )
    return Flaw(
        _("Your search used a state that it had not reached through problem.successors."),
        _("No expansion had generated {state}.", **told),
    )
