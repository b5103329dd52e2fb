"""MathML in words, for a screen reader. Without them, math is silent in a button or a link."""

from xml.etree.ElementTree import Element

FORMS = {
    "mfrac": "the fraction {}, over {},",
    "msub": "{} sub {}",
    "msup": "{} to the power {},",
    "msubsup": "{} sub {} to the power {},",
    "munderover": "{} from {} to {} of",
}
POWERS = {"2": "squared", "3": "cubed", "T": "transpose"}
# A screen reader knows letters and digits, but may pass over a sign as punctuation.
SIGNS = {
    "−": "minus",
    "+": "plus",
    "±": "plus or minus",
    "·": "times",
    "×": "times",
    "/": "over",
    "=": "equals",
    "≈": "is about",
    "<": "is less than",
    ">": "is greater than",
    "≤": "is at most",
    "≥": "is at least",
    "⟺": "exactly when",
    "←": "becomes",
    "∈": "is in",
    "∣": "given",
    "|": "bar",
    "∑": "the sum",
}


def spoken(node: Element) -> str:
    parts = [spoken(child) for child in node]
    if node.tag in ("msup", "msubsup") and parts[-1] in POWERS:
        return f"{' sub '.join(parts[:-1])} {POWERS[parts[-1]]}"
    if node.tag in FORMS:
        return FORMS[node.tag].format(*parts)
    words = " ".join(filter(None, parts)) or SIGNS.get(node.text or "", node.text or "")
    return f"the square root of {words}," if node.tag == "msqrt" else words
