"""The instructor's tools: `lclib list`, `lclib assign` and `lclib grade`."""


class CourseError(Exception):
    """A problem that the instructor can put right. The message says how."""
