"""Quizzes as HTML that needs no kernel. CSS explains a choice, and a script remembers it."""

import hashlib
from dataclasses import dataclass
from importlib.resources import files
from string import ascii_uppercase

from lclib.exercises import catalogue
from lclib.exercises.forms import Quiz
from lclib.exercises.markup import block_html, inline_html

_SHEET = "exercises/web/quiz.css"

# JupyterLab takes the arrow keys and Enter for itself, unless the focused element has this.
_KEEP_KEYS = 'data-lm-suppress-shortcuts="true"'


@dataclass(frozen=True, repr=False)
class Questions:
    """Quiz questions, which show themselves in a notebook and in the book."""

    name: str
    questions: list[Quiz]

    @property
    def names(self) -> list[str]:
        """What a reader's choices are kept under. Reordering the questions changes none."""
        return [digest(question.question) for question in self.questions]

    def __repr__(self) -> str:
        return f"<{len(self.questions)} quiz questions on {self.name}>"

    def _repr_html_(self) -> str:
        css = files("lclib").joinpath(_SHEET).read_text(encoding="utf-8")
        style = f'<style data-sheet="{_SHEET}">{css}</style>'  # the book renews it by this name
        body = "".join(
            _question(question, number, f"lc-quiz-{self.name}-{number}")
            for number, question in enumerate(self.questions, 1)
        )
        script = files(__package__).joinpath("web/quiz.bundle.js").read_text(encoding="utf-8")
        script = f'<script type="module">{script}</script>'
        return f'<div class="lc-quiz">{style}{body}</div>{script}'


def quiz(chapter: str) -> Questions:
    """The quiz of a chapter, such as "06-softmax"."""
    chapters = catalogue.chapters()
    if chapter not in chapters:
        raise ValueError(f"There is no chapter {chapter!r}. There are: {', '.join(chapters)}.")
    return Questions(chapter, [e for e in catalogue.load(chapters[chapter]) if isinstance(e, Quiz)])


def _question(question: Quiz, number: int, name: str) -> str:
    # An order that looks random, and is the same in every build.
    choices = sorted(
        [question.right, *question.wrong],
        key=lambda choice: hashlib.sha256((question.question + choice[0]).encode()).digest(),
    )
    items = "".join(
        _choice(*choice, choice is question.right, name, letter)
        for letter, choice in zip(ascii_uppercase, choices)
    )
    hints = "".join(map(block_html, question.hints))
    return (
        f'<div class="lc-question" data-name="{digest(question.question)}"><div id="{name}">'
        f'<div class="lc-question-number">Question {number} · {question.level}</div>'
        f"{block_html(question.question)}</div>"
        f'<div role="radiogroup" aria-labelledby="{name}" aria-live="polite">{items}</div>'
        '<div class="lc-unkept" role="alert"></div>'
        f'<details class="lc-hint"><summary {_KEEP_KEYS}>Hint</summary>{hints}</details></div>'
    )


def digest(text: str) -> str:
    """What a question or a choice is kept under."""
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:12]


def _choice(text: str, why: str, right: bool, group: str, letter: str) -> str:
    """The letter also gives a name to a choice that is only a formula."""
    name = f"{group}-{letter}"
    kind, verdict = ("lc-right", "✓ Right.") if right else ("lc-wrong", "✗ Not this one.")
    return (
        f'<div class="lc-choice {kind}">'
        f'<input type="radio" name="{group}" id="{name}" value="{digest(text)}" {_KEEP_KEYS}>'
        f'<label for="{name}"><strong>{letter}.</strong> {inline_html(text)}</label>'
        f'<div class="lc-why"><strong>{verdict}</strong> {inline_html(why)}</div></div>'
    )
