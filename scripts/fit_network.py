"""Fits a network to choose among the rows of a list: a method's ranges, or a range's names."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from rehint.model.validation import Floats
from rehint.planning.network import Network

HIDDEN_UNITS = 32
BATCH = 48
LEARNING_RATE = 0.01


class Choice(NamedTuple):
    rows: Floats
    merit: Floats  # of each row, from 0 to 1
    weight: float = 1.0  # how often it is drawn


def adam(weights: Sequence[Floats], gradients: Callable[[], Sequence[Floats]], steps: int, rate: float) -> None:
    """Changes the weights in place."""
    moments = [[np.zeros_like(weight), np.zeros_like(weight)] for weight in weights]
    for step in range(1, steps + 1):
        for weight, slope, moment in zip(weights, gradients(), moments, strict=True):
            moment[:] = 0.9 * moment[0] + 0.1 * slope, 0.99 * moment[1] + 0.01 * slope**2
            weight -= rate * (1 - step / steps) * moment[0] / (np.sqrt(moment[1] / (1 - 0.99**step)) + 1e-8)


def fit_network(
    inputs: Sequence[str], choices: Sequence[Choice], steps: int, decay: float, calibration: float = 0.0
) -> Network:
    """A softmax over each list is drawn to its best rows. With `calibration`, a score is also its merit's log-odds."""
    random = np.random.default_rng(0)
    sample = np.concatenate([choice.rows[:40] for choice in choices[:: 1 + len(choices) // 2000]]).astype(np.float32)
    centre, scale = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.3)
    shapes = {(len(inputs), HIDDEN_UNITS): 0.05, (HIDDEN_UNITS,): 0.3, (1, HIDDEN_UNITS): 0.0, (1,): 0.0}
    weights = first, output, bias, offset = [
        random.normal(0, s, shape).astype(np.float32) for shape, s in shapes.items()
    ]
    chances = np.array([choice.weight for choice in choices])
    batches = iter(random.choice(len(choices), (steps, BATCH), p=chances / chances.sum()))

    def gradients() -> list[Floats]:
        batch = [choices[index] for index in next(batches)]
        rows = (np.concatenate([choice.rows for choice in batch]) - centre) / scale
        merit = np.concatenate([choice.merit for choice in batch]).astype(np.float32)
        sizes = np.array([len(choice.rows) for choice in batch])
        starts = np.cumsum(sizes) - sizes

        def shares(values: Floats) -> Floats:
            return values / np.repeat(np.add.reduceat(values, starts) + 1e-9, sizes)

        hidden = np.tanh(rows @ first + bias)
        odds = np.exp(hidden @ output + offset)
        chosen = shares(odds)
        error = (chosen - shares(merit**4)) * np.repeat(np.maximum.reduceat(merit, starts), sizes)
        error = (error + calibration * chosen * (odds / (1 + odds) - merit)) / BATCH
        inner = np.outer(error, output) * (1 - hidden**2)
        slopes = rows.T @ inner + 10 * decay * first, hidden.T @ error + decay * output
        return [*slopes, inner.sum(axis=0, keepdims=True), error.sum(keepdims=True)]

    adam(weights, gradients, steps, LEARNING_RATE)
    unscaled = first.astype(float) / scale[:, None]
    return Network(
        inputs=list(inputs),
        hidden=unscaled.round(4).tolist(),
        bias=(bias[0] - centre @ unscaled).round(4).tolist(),
        output=output.astype(float).round(4).tolist(),
        offset=round(float(offset[0]), 4),
    )
