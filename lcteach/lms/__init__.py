"""Submissions, gradebooks and feedback as Canvas, Moodle and a plain folder have them."""
