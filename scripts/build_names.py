"""Builds the name model from the training projects' real extractions and their methods that are not public."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click
import msgspec
import numpy as np
from corpus import CorpusProject, corpus
from fit_network import Choice, adam, fit_network
from inlined_methods import inlined_methods
from real_extractions import name_f1, real_extractions, says_something_new

from rehint.model.validation import Floats
from rehint.planning.naming.candidates import CUES, candidates_for
from rehint.planning.naming.english import singular, verb_and_rest, words_in
from rehint.planning.naming.excerpt import Excerpt, excerpt_of
from rehint.planning.naming.lexicon import SYNONYMS, WEIGHT_UNIT, Lexicon, Word, clues_of
from rehint.planning.naming.model import NAME_MODEL_FILE, NameModel
from rehint.project.storage import write_file
from rehint.refactorings.outcome import Refusal
from rehint.syntax.words import camel_case, words_of

FOLDS = 4
LEAST_PROJECTS = 3  # that a word or clue must be seen in, so that no project's own jargon is learnt
LEAST_USES_OF_A_CLUE = 15
LEAST_USES_OF_A_VERB = 14
OTHER_VERB = "*"
VERB_STEPS, VERB_BATCH, VERB_RATE, VERB_DECAY = 500, 256, 0.03, 0.0006
STEPS, DECAY, CALIBRATION = 2000, 0.0003, 2.0


class Example(NamedTuple):
    excerpt: Excerpt
    name: str
    is_real: bool
    taken: frozenset[str]  # the names that the file uses already


Projects = Sequence[list[Example]]


def examples_of(project: CorpusProject) -> list[Example]:
    real = real_extractions(project)
    names = {extraction.name for extraction in real}
    inlined = {other.name: other for other in inlined_methods(project) if other.name not in names}
    examples = []
    for extraction in (*real, *inlined.values()):
        with suppress(Refusal):
            file, boundary = extraction.opened()
            taken = frozenset(file.tree.called_names)
            if not file.tree.flaw:
                examples.append(Example(excerpt_of(boundary), extraction.name, extraction.name in names, taken))
    return [example for example in examples if says_something_new(words_in(example.name), example.excerpt.host)]


def widespread(by_project: Iterable[Iterable[str]], least_uses: int, least_projects: int = LEAST_PROJECTS) -> list[str]:
    counts = list(map(Counter, by_project))
    projects = Counter(item for count in counts for item in count)
    uses = sum(counts, Counter())
    return sorted(item for item in uses if uses[item] >= least_uses and projects[item] >= least_projects)


def verb_and_object(example: Example) -> tuple[str, list[str]]:
    verb, rest = verb_and_rest(words_in(example.name))
    return SYNONYMS.get(verb, verb), list(rest)


def fit_words(projects: Projects) -> tuple[dict[str, Word], Word]:
    """Each rate is drawn toward that of the words too rare to keep."""
    kept = widespread(([word for e in examples for word in e.excerpt.mentions] for examples in projects), 6)
    counts: dict[str, Floats] = defaultdict(lambda: np.zeros(4), {word: np.zeros(4) for word in kept})
    for example in (example for examples in projects for example in examples):
        named = list(map(singular, verb_and_object(example)[1]))
        for word in {*example.excerpt.mentions, *named}:
            is_seen, is_named = word in example.excerpt.mentions, word in named
            counts[word if word in counts else ""] += is_seen and is_named, is_seen, named[-1:] == [word], is_named
    rare = counts.pop("")
    usual, pull = rare[0::2] / rare[1::2], np.array([8, 3])
    rates = {word: (count[0::2] + pull * usual) / (count[1::2] + pull) for word, count in counts.items()}
    return {word: Word(*rate.round(2).tolist()) for word, rate in rates.items()}, Word(*usual.round(3).tolist())


def fit_verbs(projects: Projects) -> tuple[list[str], list[str], bytes]:
    """A softmax regression from the clues to the verb."""
    labelled = [
        [(verb, set(clues_of(e.excerpt))) for e in examples if (verb := verb_and_object(e)[0])] for examples in projects
    ]
    verbs = [*widespread(([verb for verb, _ in rows] for rows in labelled), LEAST_USES_OF_A_VERB), OTHER_VERB]
    clues = widespread(([clue for _, seen in rows for clue in seen] for rows in labelled), LEAST_USES_OF_A_CLUE)
    column_of = {clue: column for column, clue in enumerate(clues)}
    rows = [row for rows in labelled for row in rows]
    present = np.zeros((len(rows), len(clues)), np.int8)
    for index, (_, seen) in enumerate(rows):
        present[index, [column_of[clue] for clue in seen if clue in column_of]] = 1
    wanted = np.array([verbs.index(verb if verb in verbs else OTHER_VERB) for verb, _ in rows])
    weights, random = np.zeros((len(clues), len(verbs)), np.float32), np.random.default_rng(0)
    # Long code has many words, so each must count for little.
    decay = np.array([[VERB_DECAY * (4 if clue.startswith(("word", "says")) else 1)] for clue in clues], np.float32)

    def gradients() -> list[Floats]:
        batch = random.choice(len(rows), VERB_BATCH)
        seen = present[batch].astype(np.float32)
        odds = np.exp(seen @ weights)
        error = odds / odds.sum(axis=1, keepdims=True)
        error[np.arange(VERB_BATCH), wanted[batch]] -= 1
        return [seen.T @ error / VERB_BATCH + decay * weights]

    adam([weights], gradients, VERB_STEPS, VERB_RATE)
    return verbs, clues, (weights / WEIGHT_UNIT).round().clip(-127, 127).astype(np.int8).tobytes()


def fit_lexicon(projects: Projects) -> Lexicon:
    def plurals(example: Example) -> Iterator[str]:
        excerpt = example.excerpt
        phrases = [words_in(example.name), excerpt.host, excerpt.inner_comments, *excerpt.actions.declared]
        phrases += [*(call.rest for call in excerpt.actions.calls), *(variable.words for variable in excerpt.inputs)]
        return (words[-1] for words in phrases if words and singular(words[-1]) != words[-1])

    def collocations(example: Example) -> Iterator[str]:
        names = [verb_and_object(example), *((call.verb, call.rest) for call in example.excerpt.actions.calls)]
        return (f"{verb} {singular(rest[-1])}" for verb, rest in names if verb and rest)

    shared = [
        frozenset(widespread(([item for e in examples for item in items(e)] for examples in projects), 2, 2))
        for items in (plurals, collocations)
    ]
    return Lexicon(*fit_words(projects), *shared, *fit_verbs(projects))


def choice_for(example: Example, lexicon: Lexicon) -> Choice:
    candidates = candidates_for(example.excerpt, lexicon)
    names = [[verb, *noun.words] for verb, noun in candidates.pairs]
    is_free = np.array([camel_case(name) not in example.taken for name in names], dtype=bool)
    merit = np.array([name_f1(name, words_of(example.name)) for name in names], np.float32)
    # What a plan extracts is seldom short.
    weight = min(1.0, example.excerpt.lines / 8) * (1.5 if example.is_real else 1.0)
    return Choice(candidates.cues[is_free].astype(np.float16), merit[is_free], weight)


def choices_by_fold(projects: Projects) -> list[list[tuple[Example, Choice]]]:
    """Each project is seen through a lexicon that was learnt without it, as a user's project will be."""
    folds = []
    for fold in range(FOLDS):
        lexicon = fit_lexicon([examples for index, examples in enumerate(projects) if index % FOLDS != fold])
        folds.append([(e, choice_for(e, lexicon)) for examples in projects[fold::FOLDS] for e in examples])
    return folds


def fit(projects: Projects) -> NameModel:
    choices = [choice for fold in choices_by_fold(projects) for _, choice in fold if len(choice.rows)]
    return NameModel(fit_lexicon(projects), fit_network(CUES, choices, STEPS, DECAY, CALIBRATION))


def write(model: NameModel) -> None:
    write_file(NAME_MODEL_FILE, gzip.compress(msgspec.json.encode(model, order="deterministic"), mtime=0))


@click.command(help=__doc__)
@click.argument("clones", type=click.Path(exists=True, path_type=Path))
def main(clones: Path) -> None:
    write(fit([examples_of(project) for project in corpus(clones, "training")]))


if __name__ == "__main__":
    main()
