"""A small tagged lesson, with one cell of every kind that the site treats in its own way."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

NAME = "02_sample"
FORMULA = "def h(a):\n    return 2 * a"
BLANK = "def my_sigmoid(z):\n    return ...\n\n\ncheck(my_sigmoid)"
SOLVED = "def my_sigmoid(z):\n    return 1 / (1 + np.exp(-z))\n\n\ncheck(my_sigmoid)"
EXPLORER = """def draw(ax, a):
    ax.plot([0, 1], [0, h(a)])
    return f"h = {h(a)}"


what_if = {"squared": ("2 * a", "a * a")}
explore(draw, lambda ax: ax.set(ylim=(0, 50)), a=Slider(0, 10, 3, step=1), what_if=what_if)"""

WHY = "md:<details><summary>Why</summary>\n\n**A.** It doubles.\n\n- **B.** $2 > 0$.\n\n</details>"

# Each id has a tag and a source. Markdown is marked by a leading "md:".
CELLS = {
    "title": (
        "",
        "md:# 2 · A sample\n\n**What does $h$ do?**\n\nSee [the next](03_the_threshold.ipynb).",
    ),
    "setup": ("setup", "import numpy as np\nfrom logreg_lib import Slider, check, explore, pick"),
    "button": ("jupyter", "md:Only in Jupyter."),
    "guess": ("question", "md:**Predict.** Which way?\n\n- **A.** Up, by $2a$.\n- **B.** Down."),
    "guess-pick": ("pick", 'pick("way", "AB")'),
    "formula": ("formula", FORMULA),
    "picture": ("explorer", EXPLORER),
    "why": ("answer", WHY),
    "free": ("aside", "print(h(5))"),
    "peer": ("aside", "from sklearn.linear_model import *\npeer = LogisticRegression()"),
    "peer-again": (
        "aside",
        "import sklearn\nprint(peer.fit([[0], [9]], [0, 1]).predict([[1], [8]]))",
    ),
    "other-peer": ("aside", "import statsmodels"),
    "stub": ("exercise", BLANK),
    "progress": ("progress", "from logreg_lib import progress\nprogress(2)"),
}


def write_sample(folder, name=NAME, **changes):
    """`changes` gives a cell another source, or with None leaves it out."""
    cells = []
    for cell_id, (tag, source) in CELLS.items():
        if (source := changes.get(cell_id, source)) is not None:
            new = new_markdown_cell if source.startswith("md:") else new_code_cell
            cells.append(new(source.removeprefix("md:"), id=cell_id))
            cells[-1].metadata.tags = tag.split()
            if "peer" in cell_id or cell_id == "free":
                cells[-1].outputs = [new_output("stream", text="saved <output>\n")]
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells), folder / f"{name}.ipynb")
    return folder / f"{name}.ipynb"
