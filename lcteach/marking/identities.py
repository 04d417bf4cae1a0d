"""Whether the id in each hand-in is that student's own. A note never changes a mark."""

from collections import defaultdict
from collections.abc import Mapping

from lclib.exercises.drills.homework import same_id
from lcteach.lms.submission import Submission
from lcteach.reading.work import Work


def known_ids(submission: Submission) -> list[str]:
    """All that the gradebook or a file's name calls a student, or the members of a group."""
    everyone = [submission.group or submission, *(submission.group or submission).members]
    names = [name for s in everyone for name in (*s.aliases, s.id, s.student, s.name)]
    logins = [name.partition("@")[0] for name in names]
    return [name for name in dict.fromkeys([*names, *logins]) if same_id(name)]


def note_ids(works: Mapping[Submission, Work]) -> None:
    """Note an id that two have typed, that is another student's, or that alone is nobody's."""
    owners: dict[str, list[Submission]] = defaultdict(list)
    users: dict[str, dict[Submission, str]] = defaultdict(dict)
    for submission, work in works.items():
        for known in set(map(same_id, known_ids(submission))):
            owners[known].append(submission)
        for filling in work.fillings.values():
            if same_id(filling.student):
                users[same_id(filling.student)][submission] = filling.student
    own = [submission in owners[same] for same in users for submission in users[same]]
    ids_are_known = 2 * sum(own) > len(own)  # or else the class was told to use some other id

    for same, typed in users.items():
        for submission, text in typed.items():
            said = []
            if owners[same] and submission not in owners[same]:
                said.append(f"belongs to {_listed(owners[same])}")
            elif not owners[same] and ids_are_known:
                said.append("is none of this student's known ids")
            if others := [other for other in typed if other is not submission]:
                said.append(f"is also in the hand-in of {_listed(others)}")
            if said:
                works[submission].notes.append(f"The id {text[:40]!r} {', and '.join(said)}.")


def _listed(submissions: list[Submission]) -> str:
    more = f" and {len(submissions) - 5} more" * (len(submissions) > 5)
    return "; ".join(submission.student for submission in submissions[:5]) + more
