"""A handout lacks the pages of the book, so it can't link to them."""

import re

_VERBATIM = r"```.*?```|`[^`]*`|\$\$.*?\$\$|\$[^$]*\$"
_LOCAL_LINK = r"(?<!!)\[([^\[\]]+)\]\((?!\w+:)[^()]*\)"


def unlinked(text: str) -> str:
    """Markdown in which each link to a page of the book is plain text."""
    pattern = f"({_VERBATIM})|{_LOCAL_LINK}"
    return re.sub(pattern, lambda found: found[1] or found[2], text, flags=re.DOTALL)
