"""Names for new methods: a verb and an object from the code's own words, ranked by a learnt model."""

from rehint.planning.naming.proposing import Naming
from rehint.planning.naming.statements import names_for_statements

__all__ = ["Naming", "names_for_statements"]
