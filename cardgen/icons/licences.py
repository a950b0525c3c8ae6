"""Name a pack's licence as a printed credit should."""

import re

_CREATIVE_COMMONS = re.compile(r"CC (BY(?:-NC)?(?:-SA|-ND)?) (\d\.\d)")
_KNOWN = {
    r"Creative Commons (\d\.\d) BY\b(?!-)": r"CC BY \1",
    r"Creative Commons Attribution (\d\.\d)": r"CC BY \1",
    r"\bCC[ -](BY(?:-NC)?(?:-SA|-ND)?)[ -](\d\.\d)": r"CC \1 \2",
    r"\bCC0\b": "CC0",
    r"\b(MIT|ISC) Licen[cs]e": r"\1",
    r"Apache License,?\s+Version (\d\.\d)": r"Apache \1",
}
_COPYRIGHT = re.compile(
    r"^ *Copyright (?:\(c\) |© )?\d{4}(?:[-–, ]+(?:\d{4}|present))*,? +(\w[^<(\r\n]*)", re.I | re.M
)


def licence_in(text: str) -> str:
    """Return the first well-known licence that a file names, or nothing."""
    found = [(match, name) for key, name in _KNOWN.items() if (match := re.search(key, text))]
    if not found:
        return ""
    match, name = min(found, key=lambda pair: pair[0].start())
    return with_address(match.expand(name))


def with_address(licence: str) -> str:
    """The Creative Commons licences ask for their address in every credit."""
    if not (match := _CREATIVE_COMMONS.fullmatch(licence)):
        return licence
    return f"{licence}, creativecommons.org/licenses/{match[1].lower()}/{match[2]}"


def copyright_holder(text: str) -> str:
    match = _COPYRIGHT.search(text)
    return match[1].partition(". All rights")[0].strip() if match else ""
