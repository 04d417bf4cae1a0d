"""What a reader does with a drill and on the practice page."""

import json

import numpy as np
from playwright.sync_api import expect
from reader import PATIENCE, press

from lclib.exercises.drills.recipe import Recipe


def settled(drill):
    """Wait for Python's reply, and return what the drill then says."""
    expect(drill).not_to_have_attribute("data-state", "running", timeout=PATIENCE)
    return drill.get_by_role("status")


def drawn(drill):
    """The recipe, and the numbers with which a drill was put on screen."""
    settled(drill)
    data = json.loads(drill.get_attribute("data-drill"))
    return Recipe.from_json(data["recipe"]), data["numbers"]


def answers(drill, mistake=None):
    """Each box's text, as the solution gives it, or one of its mistakes."""
    recipe, numbers = drawn(drill)
    program = None if mistake is None else recipe.mistakes[mistake][1]
    values = recipe.values(numbers, program=program, rounding=True)
    return [f"{number:g}" for step in recipe.steps for number in np.ravel(values[step.variable])]


def enter(drill, texts):
    """Type over the boxes from the first on, each with Enter after it. The last Enter checks."""
    keyboard = drill.page.keyboard
    drill.locator("input").first.focus()
    for text in texts:
        keyboard.press("ControlOrMeta+a")
        keyboard.type(text) if text else keyboard.press("Delete")
        keyboard.press("Enter")
    return settled(drill)


def choose(within, item, right=True):
    """Choose an answer to the question on screen, which is the bank's `item`."""
    within.locator(f"input[value='{item['choices'][0 if right else 1]['value']}']").check()


def asked(within, bank):
    """The item of the bank that is on screen."""
    card = within.locator(".lc-drill, [type=radio]").first
    name, value = card.get_attribute("data-name"), card.get_attribute("value")
    values = set(within.locator("[type=radio]").evaluate_all("all => all.map(e => e.value)"))
    (item,) = (
        item
        for item in bank["items"]
        if item["name"] == name
        or (value and values == {c["value"] for c in item.get("choices", [])})
    )
    return item


def pick(within, chapter, kind=""):
    """Untick all but one chapter, and perhaps all but one kind."""
    press(within, "None of the chapters")
    within.get_by_role("checkbox", name=chapter).check()
    for each in ("Quiz questions", "Drills"):
        within.get_by_role("checkbox", name=each).set_checked(kind in ("", each))
