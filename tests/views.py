"""A host that only takes notes, for testing views with no browser."""

import json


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
        self.runs = 0

    def running_cell(self):
        return f"cell {id(self)}", str(self.runs)

    def connect(self, script, setup, first_picture, receive):
        self.links.append(Link(setup, receive))
        return self.links[-1]

    def show_picture(self, still):
        self.pictures.append(still)

    def note_verdict(self, exercise, verdict):
        self.verdicts.append((exercise, verdict))


def send(explorer, *events, edition=0):
    """What the browser would get back from an explorer for these events."""
    link = explorer._view._link
    link.receive({"from": 0, "edition": edition, "events": events, "scale": 0, "local": 0}, [])
    return link.sent[-1]
