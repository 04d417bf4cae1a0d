"""Drills: problems to work by hand, with fresh numbers each time (docs/drills.md).

`form` is how one is written, and `recipe` the same as data. From a recipe, `vetting` finds numbers,
`marking` judges what was typed, and `worksheet` writes the HTML.
`serving` joins these for a page.
"""
