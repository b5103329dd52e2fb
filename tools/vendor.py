"""Rebuild logreg_cli/static/vendor: the editor, an unzipper and the fonts.

Run `python tools/vendor.py` after changing a version below. It needs npm, and `brotli` from pip.
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

VENDOR = Path(__file__).parents[1] / "logreg_cli/static/vendor"
BUNDLER = {"esbuild": "0.28.2"}
SHIPPED = {
    "@codemirror/autocomplete": "6.20.4",
    "@codemirror/commands": "6.11.2",
    "@codemirror/lang-python": "6.2.1",
    "@codemirror/language": "6.13.1",
    "@codemirror/state": "6.7.6",
    "@codemirror/streamparser": "6.0.0",
    "@codemirror/view": "6.44.5",
    "@fontsource/stix-two-math": "5.3.0",
    "@lezer/common": "1.5.7",
    "@lezer/highlight": "1.2.5",
    "@lezer/lr": "1.4.14",
    "@lezer/python": "1.1.21",
    "@marijn/find-cluster-break": "1.0.4",
    "crelt": "1.0.7",
    "fflate": "0.8.4",
    "inter-ui": "4.1.1",
    "style-mod": "4.1.5",
    "w3c-keyname": "2.2.8",
}
BUNDLES = {
    "codemirror.js": """
        export { EditorView, keymap } from "@codemirror/view";
        export { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
        export { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
        export { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
        export { pythonLanguage } from "@codemirror/lang-python";
        export { tags } from "@lezer/highlight";
    """,
    "unzip.js": 'export { unzipSync } from "fflate";',
}
LATIN_AND_GREEK = "20-17f,300-30a,391-3f5,2010-2044"
TEXT = f"{LATIN_AND_GREEK},1d40,2070-209c,2190-2193,21ba,2212,221a,221e,2248,2260-2265,25b6,2713"
MATH_LETTERS = "1d400-1d49b,1d49c-1d4b5,1d538-1d551,1d6a8-1d755,1d7ce-1d7d7"
MATH = f"{LATIN_AND_GREEK},20d7,2102-2124,2190-21d5,2200-22ef,2308-230b,27e8-27fa,{MATH_LETTERS}"
FONTS = {
    "text.woff2": ("inter-ui/variable/InterVariable.woff2", TEXT),
    "italic.woff2": ("inter-ui/variable/InterVariable-Italic.woff2", TEXT),
    "math.woff2": ("@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2", MATH),
}


def cut_font(source: Path, characters: str, target: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(hinting=False, layout_features=["kern", "mark", "tnum", "ssty"])
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(characters))
    cutter.subset(font)
    if "fvar" in font:
        font = instantiateVariableFont(font, {"opsz": 14, "wght": (400, 800)})
    font.save(target)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        modules = Path(folder, "node_modules")
        Path(folder, "package.json").write_text(json.dumps({"dependencies": BUNDLER | SHIPPED}))
        subprocess.run([shutil.which("npm") or "npm", "install"], cwd=folder, check=True)
        for name, entry in BUNDLES.items():
            options = ["--bundle", "--minify", "--format=esm", f"--outfile={VENDOR / name}"]
            options.append("--banner:js=/* Built by tools/vendor.py. See LICENSES.txt. */")
            command = [modules / ".bin/esbuild", *options]
            subprocess.run(command, input=entry, text=True, cwd=folder, check=True)
        for name, (source, characters) in FONTS.items():
            cut_font(modules / source, characters, VENDOR / name)
        licenses = [
            f"==== {name} {version}\n\n{next((modules / name).glob('LICENSE*')).read_text()}"
            for name, version in SHIPPED.items()
        ]
        (VENDOR / "LICENSES.txt").write_text("\n\n".join(licenses), encoding="utf-8")


if __name__ == "__main__":
    main()
