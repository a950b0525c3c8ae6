"""Names that Windows, macOS and Linux all take for a file or a folder."""

import re

_UNFIT = re.compile(r'[\0-\x1f<>:"/\\|?*]|^[. ]|[. ]$|^$')
# Windows takes these for devices, whatever ending follows.
_DEVICE = re.compile(r"^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³])(?= *(\.|$))", re.I)


def portable_name(name: str) -> str:
    """Make one part of a path fit for any system: "aux.png" becomes "aux_.png"."""
    return _DEVICE.sub(r"\1_", _UNFIT.sub("-", name))
