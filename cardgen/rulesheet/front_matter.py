"""Read the settings between two rules at the top of a rulebook."""

import re

# Only settings are front matter. "Setup: deal five" is text, and "# Setup" alone is a heading.
_FRONT_MATTER = re.compile(
    r"---+ *\n(---+ *(\n|$)"
    r"|(\s*#.*\n)*?\s*([a-z_][\w-]*|(?i:(sub)?title|authors?|date|version|tags)) *:.*\n"
    r"((([\w-]+ *:|[ \t#-]).*)?\n)*?(---+|\.\.\.) *(\n|$))"
)
_SETTING = re.compile(r"""^([\w-]+) *: *(["']?)([^\s"'|>\[{].*?)\2 *$""", re.MULTILINE)


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """Give the settings that have one line each, and the text with blank lines in their place."""
    if not (front := _FRONT_MATTER.match(text)):
        return {}, text
    settings = {key.lower(): value for key, _, value in _SETTING.findall(front[0])}
    return settings, "\n" * front[0].count("\n") + text[front.end() :]
