"""Shows a step on a terminal, and asks what to do with it."""

import sys
from typing import Any

import click

from rehint.planning.mending import Answer, Offer
from rehint.reports.escaping import printable, shown_path
from rehint.reports.patches import patch
from rehint.reports.plan_text import step_text
from rehint.syntax.text import decode, split_lines
from rehint.workspace.fixing import rewrite_of

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_ANSWERS = {"a": Answer.APPLY, "s": Answer.SKIP, "q": Answer.QUIT}


def is_on_a_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def ask(offer: Offer) -> Answer | str:
    try:
        return _ask(offer)
    except click.Abort:  # Ctrl-C or the end of input, which must not pass for a fault in one file
        raise KeyboardInterrupt from None


def _ask(offer: Offer) -> Answer | str:
    step, changes = offer.step, offer.changes()
    if offer.objection:
        _say(f"That name cannot be used: {offer.objection}.")
    else:
        for line in split_lines(decode(patch(map(rewrite_of, changes)))):
            _say(line, fg=_COLOURS.get(line[:1]))
        _say(f"{shown_path(changes[0].location)}: {step_text(step)}", bold=True)
    words = ["apply", *["rename"] * bool(step.name), "skip", "quit"]
    question = ", ".join(f"[{word[0]}]{word[1:]}" for word in words)
    choices = click.Choice([*words, *(word[0] for word in words)], case_sensitive=False)
    answer = click.prompt(question, type=choices, show_choices=False, err=True)[0]
    if answer != "r":
        return _ANSWERS[answer]
    others = f" (such as {' or '.join(step.alternatives)})" if step.alternatives else ""
    return str(click.prompt(f"New name{others}", default=step.name, err=True)).strip()


def _say(line: str, **style: Any) -> None:
    click.secho(printable(line.expandtabs(4)), err=True, **style)
