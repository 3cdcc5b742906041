"""Names a run of statements."""

from collections import Counter
from collections.abc import Collection, Iterator

import numpy as np

from rehint.planning.naming.candidates import candidates_for
from rehint.planning.naming.conventions import conventional_ideas
from rehint.planning.naming.early_exits import ideas_for_an_early_exit
from rehint.planning.naming.english import words_in
from rehint.planning.naming.excerpt import Excerpt, excerpt_of
from rehint.planning.naming.model import shipped_name_model
from rehint.planning.naming.proposing import Idea, Naming, proposable
from rehint.refactorings.boundary import Boundary, Ending
from rehint.semantics.file import JavaFile

_WEIGHT_OF_TRUTH = 2.5
_LEAST_TRUST = 0.75  # in a name that the model thinks nobody would choose
_MOST_WITH_ONE_OBJECT = 2


def names_for_statements(file: JavaFile, boundary: Boundary, avoided: Collection[str] = ()) -> Naming:
    """`avoided` are words that would fit only one of several copies."""
    excerpt = excerpt_of(boundary, as_proposed=file.as_proposed)
    ideas = ideas_for(excerpt, {spelt for word in avoided for spelt in (word, *words_in(word))})
    if boundary.ending is Ending.MAY_JUMP:
        ideas = ideas_for_an_early_exit(file, boundary, excerpt, ideas)
    return proposable(file, boundary.statements[0], ideas)


def ideas_for(excerpt: Excerpt, avoided: Collection[str] = ()) -> Iterator[Idea]:
    """Best first. They vary in their objects, since a sibling may take the first."""
    yield from (idea for idea in conventional_ideas(excerpt) if set(idea.words).isdisjoint(avoided))
    model = shipped_name_model()
    candidates = candidates_for(excerpt, model.lexicon, avoided)
    scores = model.network.scores(candidates.cues)
    truth = candidates.truth
    qualities = truth * np.minimum(1, _LEAST_TRUST + 0.6 / (1 + np.exp(-scores)))
    uses = Counter[tuple[str, ...]]()
    for index in np.argsort(-scores - _WEIGHT_OF_TRUTH * np.log(truth), kind="stable").tolist():
        verb, noun = candidates.pairs[index]
        uses[noun.words] += 1
        if uses[noun.words] <= _MOST_WITH_ONE_OBJECT:
            yield Idea((verb, *noun.words), float(qualities[index]))
