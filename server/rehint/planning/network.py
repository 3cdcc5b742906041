"""A network with one hidden layer, whose inputs have names."""

from collections.abc import Sequence
from functools import cached_property

import msgspec
import numpy as np

from rehint.model.validation import Floats


class Network(msgspec.Struct, frozen=True, dict=True):
    inputs: list[str]
    hidden: list[list[float]]  # the weights from each input
    bias: list[float]
    output: list[float]
    offset: float

    def require_inputs(self, names: Sequence[str]) -> "Network":
        if self.inputs != list(names):
            changed = sorted(set(names) ^ set(self.inputs)) or "their order"
            raise ValueError(f"the network was fitted on other inputs: {changed}; build it again")
        return self

    @cached_property
    def _weights(self) -> Floats:
        return np.array(self.hidden)

    def scores(self, rows: Floats) -> Floats:
        """Each row has a value for each input, in their order."""
        return np.asarray(np.tanh(rows @ self._weights + self.bias) @ np.array(self.output) + self.offset)
