"""What is amiss in an exercise's own definition, for its author."""

from dataclasses import replace

from lclib.exercises.attempt import Attempt
from lclib.exercises.diagnosis import diagnose
from lclib.exercises.key import Key


def flaws(key: Key) -> list[str]:
    """The known mistakes that the key's cases let through, or take for another."""
    found = []
    for message, outcomes in key.mistakes:
        few = replace(key.only(range(len(outcomes))), mistakes=key.mistakes)
        result = diagnose(few, Attempt(outcomes))
        if result.passed:
            found.append(f"No case catches the mistake {message!r}")
        elif result.summary != message:
            found.append(f"No case tells the mistake {message!r} from {result.summary!r}")
        elif all(outcome.error in ("NameError", "UnboundLocalError") for outcome in outcomes):
            found.append(f"The mistake {message!r} does not run: {outcomes[0].error_text}")
    return found
