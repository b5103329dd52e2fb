"""A number as people write it: 1,234.5 or 1.234,5 or $12 or 40%."""

import re
from unicodedata import normalize

_UNIT = re.compile(r"^([-+(]?)\s?([$€£¥₹])\s?|\s?([$€£¥₹%])(?=\)?$)")
_PATTERNS = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?[0-9])"
        rf"([0-9]*|[1-9][0-9]{{0,2}}({gap}[0-9]{{2,3}})*{gap}[0-9]{{3}})"  # 1234, 1,234 or 1,23,456
        rf"([{mark}][0-9]+|\.)?([eE][-+]?[0-9]+)?"
    )
    for mark, gap in [(".", "[, \xa0\u2009\u202f'’]"), (",", "[. \xa0\u2009\u202f'’]")]
}
_GROUPING = {mark: re.compile(f"[^-+0-9eE{mark}]") for mark in ".,"}


def read_numeral(text: str) -> tuple[dict[str, float], str]:
    """Its value by each decimal mark that fits it (none, for a word), and its unit."""
    text, unit = text.strip(), ""
    if not text.isascii():  # A true minus sign, or full-width characters as in －３０
        text = re.sub("[！-～￥]", lambda wide: normalize("NFKC", wide[0]), text.replace("−", "-"))
    if found := _UNIT.search(text):
        text, unit = _UNIT.sub(r"\1", text, count=1), found[2] or found[3]
    if negative := re.fullmatch(r"\((.+)\)|(.+)-", text):
        text = "-" + (negative[1] or negative[2])
    values = {
        mark: float(_GROUPING[mark].sub("", text).replace(",", "."))
        for mark, pattern in _PATTERNS.items()
        if pattern.fullmatch(text)
    }
    return {mark: value / 100 for mark, value in values.items()} if unit == "%" else values, unit


def is_number(cell: object) -> bool:
    return bool(read_numeral(str(cell))[0])
