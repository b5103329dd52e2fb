"""A host that only takes notes, for testing views with no browser."""

import json
from functools import partial


class Link:
    def __init__(self, setup, receive):
        self.setup, self.receive = json.loads(json.dumps(setup)), receive
        self.sent, self.still = [], None

    def send(self, message, buffers):
        self.sent.append(json.loads(json.dumps(message)))

    def show(self, still):
        self.still = still

    def close(self):
        self.receive = None


class NotingHost:
    def __init__(self):
        self.links, self.pictures, self.verdicts = [], [], []
        self.runs, self.texts, self.path, self.code = 0, [], None, ""

    def running_cell(self):
        return f"cell {id(self)}", str(self.runs)

    def connect(self, script, setup, first_picture, receive):
        self.links.append(Link(setup, receive))
        return self.links[-1]

    def show_picture(self, still):
        self.pictures.append(still)

    def show_text(self, markdown):
        self.texts.append(markdown)
        return partial(self.texts.__setitem__, len(self.texts) - 1)

    def notebook(self):
        return self.path

    def running_code(self):
        return self.code

    def note_verdict(self, status, mistake):
        self.verdicts.append(status)


def send(explorer, *events, edition=None, **more):
    """What the browser would get back from an explorer for these events."""
    link = explorer._view._link
    edition = explorer._edition if edition is None else edition
    request = {"from": 0, "edition": edition, "events": events, "sharp": False, "scale": 1}
    link.receive(request | {"local": False, "raw": False, "narrow": False} | more, [])
    return link.sent[-1]
