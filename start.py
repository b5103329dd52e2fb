"""Install the course into .venv if need be, and start it.

    python start.py [JupyterLab options]   open your copy of the lessons, in my_lessons/
    python start.py update                 after `git pull`, renew your lessons and keep the old
    python start.py present [NUMBER]       show the course as live slides
    python start.py export FOLDER          write the course as a static site
    python start.py copy FOLDER            copy the lessons, and open nothing
    python start.py test [pytest options]  run the tests
    python start.py refresh [NUMBER ...]   run the lessons in notebooks/ and save their outputs

present, export, copy and update each have a --help of their own.
"""

# This file keeps to syntax that any Python can read, so that an old one can say what is wrong.

import glob
import hashlib
import os
import signal
import subprocess
import sys

ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, *(("Scripts", "python.exe") if os.name == "nt" else ("bin", "python")))
UNFINISHED = os.path.join(VENV, "unfinished")
LONGEST_PATH = 155  # of a file that pip installs on Windows, counted from .venv


def make_venv():
    # type: () -> None
    try:
        import ensurepip  # noqa: F401
        import venv
    except ImportError:
        sys.exit(
            "This Python lacks its venv module. On Debian or Ubuntu, run "
            "`sudo apt install python3-venv`, and then start again."
        )
    builder = venv.EnvBuilder(with_pip=True, symlinks=os.name != "nt")
    if os.path.exists(UNFINISHED):
        # pip would take a half-written package for a whole one. Its downloads are cached.
        builder.clear_directory(VENV)
    os.makedirs(VENV, exist_ok=True)
    if not os.listdir(VENV):
        open(UNFINISHED, "w").close()
    builder.create(VENV)


def check_room_for_long_paths():
    # type: () -> None
    """Windows stops at 260 characters unless told otherwise. Find out before the download."""
    probe = os.path.join(VENV, "x" * LONGEST_PATH)
    try:
        open(probe, "w").close()
    except OSError as error:
        sys.exit(
            "The course cannot be installed here (" + str(error.strerror) + "). If this folder's "
            "path is long, move it somewhere shorter, such as C:\\logreg, and start again."
        )
    os.remove(probe)


def make_link_relative():
    # type: () -> None
    """pip links to this folder by its full path, which Windows misreads if it is not ASCII."""
    for packages in ("Lib/site-packages", "lib/python*/site-packages"):
        for link in glob.glob(os.path.join(glob.escape(VENV), packages, "*logreg_lib.pth")):
            with open(link, "w") as file:
                file.write(os.path.relpath(ROOT, os.path.dirname(link)) + "\n")


def install(*what):
    # type: (*str) -> None
    """Run pip, unless it has already installed these very requirements for this folder."""
    wanted = hashlib.sha256(repr((ROOT, what)).encode())
    for name in ("pyproject.toml", "requirements.txt"):
        with open(os.path.join(ROOT, name), "rb") as file:
            wanted.update(file.read())
    receipt = os.path.join(VENV, "installed-" + wanted.hexdigest()[:16])
    if os.path.exists(receipt) and os.path.exists(PYTHON):
        return
    print("Installing the course into .venv. This takes a minute or two, once.")
    sys.stdout.flush()
    if os.path.exists(UNFINISHED) or not os.path.exists(PYTHON):
        make_venv()
    check_room_for_long_paths()
    make_link_relative()  # An earlier install's link can stop Python from starting.
    if subprocess.call([PYTHON, "-m", "pip", "install"] + list(what), cwd=ROOT):
        sys.exit("The install failed; the reason is above. Start again to retry.")
    make_link_relative()
    if os.path.exists(UNFINISHED):
        os.remove(UNFINISHED)
    open(receipt, "w").close()


def command_for(arguments):
    # type: (list[str]) -> list[str]
    """The module to run, and its arguments."""
    action, rest = arguments[0] if arguments else "", arguments[1:]
    mine = os.path.join(ROOT, "my_lessons")
    if action in ("-h", "--help", "help"):
        print(__doc__.strip())
        sys.exit()
    if action == "test":
        return ["pytest", "--nbval"] + rest
    if action == "refresh":
        return ["tools.refresh"] + rest
    if action in ("present", "export", "copy", "update"):
        return ["logreg_cli"] + arguments + ([mine] if arguments == ["update"] else [])
    if action and not action.startswith("-") and not os.path.exists(action):
        sys.exit("There is no command " + repr(action) + ". Try `python start.py --help`.")
    return ["logreg_cli", "lab", mine] + arguments


def main(arguments):
    # type: (list[str]) -> None
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            "The course needs Python 3.11 or newer, and this is Python "
            + sys.version.split()[0]
            + ". Try `python3 start.py`, or get a newer one from python.org."
        )
    command = [PYTHON, "-m"] + command_for(arguments)
    try:
        install("-r", "requirements.txt")
        if arguments[:1] == ["test"]:
            install("-e", ".[test]")
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Start again to finish it.")

    if arguments[:1] in (["test"], ["refresh"]):
        os.chdir(ROOT)
    # Python skips pip's link where iCloud has marked it hidden. Kernels inherit this instead.
    inherited = os.environ.get("PYTHONPATH")
    os.environ["PYTHONPATH"] = ROOT + (os.pathsep + inherited if inherited else "")
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the program that we start.
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
