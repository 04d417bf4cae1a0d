"""Practice: sittings and mock exams, from the chapters' drills and quizzes (docs/drills.md).

`bank` lists what can be asked, `showing` and `widget` put it in a notebook, and `web/` asks it.
"""
