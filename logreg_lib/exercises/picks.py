"""Predictions in Jupyter: buttons to commit to one, and a button to have it marked."""

from html import escape

from ..live.panel import Panel
from .outline import Question, questions_in
from .work import show_live_text, this_kernel


def pick(name: str, letters: str, picked: str | None = None) -> None:
    """Show a button for each of the `letters`, such as "ABC". `picked` presses one from code."""
    options, question = _options(letters), _question(name)

    def press(letter: str) -> None:
        if letter not in options:
            raise ValueError(f"picked must be {_either(options)}, not {picked!r}.")
        this_kernel().add("pick", question.id, letter=letter, text=question.options.get(letter, ""))

    def line() -> str:
        if letters := picks_of(question):
            return f"You picked {letters[-1]}. Now go on."
        return f"Pick {_either(options)} before you go on."

    def markup() -> str:
        pressed = {each: str([each] == picks_of(question)[-1:]).lower() for each in options}
        buttons = "".join(f'<button aria-pressed="{pressed[o]}">{o}</button>' for o in options)
        about = f'role="group" aria-label="Your prediction: {escape(name)}"'
        return f'<div class="logreg-pick" {about}>{buttons}</div>'

    if picked is not None and (letter := str(picked).strip().upper()) not in picks_of(question):
        press(letter)
    Panel(markup, press)
    show_live_text(f"pick {name}", line)


def reveal(name: str) -> None:
    """Show a button that tells the learner whether the `pick` of this name was right."""
    question, is_asked = _question(name), False

    def ask(_: str) -> None:
        nonlocal is_asked
        is_asked = True
        this_kernel().followers[f"reveal {name}"]()

    def verdict() -> str:
        if not (is_asked and question.right):
            return "The answer is under **Why**, below."
        if not (letters := picks_of(question)):
            return "First make your prediction, above."
        first = f" Your first pick was {letters[0]}." if letters[0] != letters[-1] else ""
        if (last := letters[-1]) == question.right:
            return f"✓ **You picked {last}, which is right.**{first}"
        marked = f"✗ **You picked {last}, but the answer is {question.right}.**"
        return f"{marked} {question.words.get(last, '')}{first}"

    if question.right:
        Panel(lambda: '<div class="logreg-pick"><button>Was I right?</button></div>', ask)
    show_live_text(f"reveal {name}", verdict)


def picks_of(question: Question) -> list[str]:
    """The letters picked, oldest first. They go by their words, which a new edition may move."""
    letters = {text: letter for letter, text in question.options.items()}
    entries = this_kernel().history("pick", question.id)
    known = (letters.get(each["text"]) if letters else each["letter"] for each in entries)
    return [letter for letter in known if letter]


def _question(name: str) -> Question:
    questions = questions_in(this_kernel().read_notebook().cells)
    return next((q for q in questions if q.pick and q.title == name), Question(name, name, {}))


def _options(letters: str) -> list[str]:
    if isinstance(letters, str) and letters.isalpha():
        options = list(letters.upper())
        if len(set(options)) == len(options) > 1:
            return options
    raise ValueError(f'letters must be two or more different letters, as in "ABC": {letters!r}.')


def _either(options: list[str]) -> str:
    return f"{', '.join(options[:-1])} or {options[-1]}"
