"""The `logreg` command."""

import argparse
import os
import sys
from pathlib import Path

from .copies import RECORD, copy_lessons, is_damaged, out_of_date, read_record, set_aside
from .lessons import find_lesson, lessons_in, read_course

CLOSE_THEM = "If one of them is open in JupyterLab, close it. Saving it would replace the new one."
FETCH_FIRST = """
Your lessons match the course that is installed here, and update downloads nothing. To get a newer
course, first run `git pull` in your clone, or install it again with pip. Then close any lessons
that are open in JupyterLab, and run update once more."""


def main(arguments: list[str] | None = None) -> None:
    parser = _parser()
    options, others = parser.parse_known_args(arguments)
    if others and options.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    options.others = others
    try:
        options.run(options)
    except (OSError, ValueError) as problem:
        sys.exit(f"logreg {options.command}: {problem}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("logreg", description="A live course on logistic regression.")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str, run: object) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        added.set_defaults(run=run)
        return added

    lab = command("lab", "Copy the lessons and open them. Other options go to JupyterLab.", _lab)
    copy = command("copy", "Copy the lessons, and open nothing.", _copy)
    update = command("update", "After an upgrade, renew your lessons and keep the old.", _update)
    for copier in (lab, copy, update):
        copier.add_argument("folder", type=_folder, help="for your copy. Nothing is overwritten.")

    present = command("present", "Show the course as live slides.", _present)
    present.add_argument("lesson", nargs="?", help="the number or name of the lesson to begin with")
    present.add_argument("--port", type=int, help="the port to serve on")
    present.add_argument("--no-browser", action="store_true", help="only print the address")

    export = command("export", "Write the course as a static site.", _export)
    export.add_argument("folder", type=_folder, help="for the pages")
    export.add_argument("--live", action="store_true", help="run Python in the reader's browser")
    meaning = "a download of Pyodide to serve with the site. It implies --live."
    export.add_argument("--pyodide", type=_folder, metavar="FOLDER", help=meaning)

    report = command("report", "Sum up the records that a class has handed in.", _report)
    report.add_argument("folder", type=_folder, help="of the records, or an LMS's zip file")
    meaning = "where the course is published, for the links. By default they lead to `present`."
    report.add_argument("--site", default="http://127.0.0.1:8866", metavar="ADDRESS", help=meaning)

    for reader in (present, export, report):
        meaning = "a folder of edited lessons, to use in place of the originals"
        reader.add_argument("--from", dest="source", type=_folder, metavar="FOLDER", help=meaning)
    return parser


def _folder(text: str) -> Path:
    return Path(text).expanduser().resolve()


def _has_screen() -> bool:
    """Without one, a text browser might take over the terminal."""
    return sys.platform != "linux" or bool(
        {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & {*os.environ}
    )


# The servers and nbconvert each take a while to load, so a command imports only what it needs.


def _copy(options: argparse.Namespace) -> None:
    folder = options.folder
    added = copy_lessons(folder)
    print(f"Your lessons are in {folder} ({len(added)} added, none overwritten).")
    if read_record(folder) is None:
        print(f"\n{RECORD} is damaged, or from another version, and was left as it is.")
        print("Until you delete it, every lesson that you have edited counts as out of date.")
    if older := out_of_date(folder):
        names = [copy.name + (" (it cannot be read)" if is_damaged(copy) else "") for copy in older]
        print("\nThese are out of date:", *names, sep="\n  ")
        print("To get the new ones and keep yours, close them in JupyterLab, and run:")
        print(f'  logreg update "{folder}"')
        print(f'In a clone, that is:  python start.py update "{folder}"\n')
    sys.stdout.flush()


def _update(options: argparse.Namespace) -> None:
    lessons_in(options.folder)  # A mistyped folder is refused, not filled.
    older = out_of_date(options.folder)
    for copy in older:
        print(f"Your {copy.name} is now {set_aside(copy).name}.")
    _copy(options)
    print(CLOSE_THEM if older else FETCH_FIRST)


def _lab(options: argparse.Namespace) -> None:
    from .lab import open_lab

    _copy(options)
    open_lab(options.folder, options.others + ([] if _has_screen() else ["--no-browser"]))


def _present(options: argparse.Namespace) -> None:
    from .present.presenting import present

    number = options.lesson or lessons_in(options.source)[0].name
    opens_browser = _has_screen() and not options.no_browser
    present(find_lesson(number, options.source), options.port, opens_browser)


def _export(options: argparse.Namespace) -> None:
    from .export.exporting import export

    live = options.live or options.pyodide is not None
    export(read_course(options.source), options.folder, live=live, pyodide=options.pyodide)
    print(f"The site is in {options.folder}.")


def _report(options: argparse.Namespace) -> None:
    from .report.reporting import report

    files = report(options.folder, read_course(options.source), options.site, Path.cwd())
    print("Written:", *files, sep="\n  ")
