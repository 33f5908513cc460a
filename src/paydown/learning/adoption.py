"""Trains the team's models, and keeps one only if it beats the current one on feedback that it has not seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np
from msgspec.structs import replace

from paydown.learning.candidates import Learner, learners
from paydown.learning.examples import Example
from paydown.learning.scores import spearman
from paydown.models.forest import Table
from paydown.models.team import DEFAULT, Scorer, TeamModels

FEWEST = 8
_FEWEST_FOR_ONE_SMELL = 20
_FOLDS = 10
_BEYOND_CHANCE = 2.33  # standard errors: random answers get past it once in a hundred times
_LEAST_GAIN = 0.02
_CLOSE, _CLOSER_BY = 0.6, 0.25  # in rating points


@dataclass(frozen=True)
class Fit:
    rho: float
    error: float


@dataclass(frozen=True)
class Verdict:
    target: str
    labels: int
    method: str = ""
    """Empty if there were too few labels to try."""
    current: Fit | None = None
    candidate: Fit | None = None
    adopted: bool = False


def train(examples: Sequence[Example], models: TeamModels) -> tuple[TeamModels, list[Verdict]]:
    verdicts = []
    for target, own in _targets(examples):
        if len(own) < FEWEST:
            verdicts.append(Verdict(target, len(own)))
            continue
        ratings = np.array([each.rating for each in own])
        tried = [(learn, _held_out(learn, own, ratings)) for learn in learners(target, len(own))]
        learn, predicted = max(tried, key=lambda each: spearman(ratings, each[1]))
        current, candidate = _fit(ratings, _current(models, own)), _fit(ratings, predicted)
        scorer, adopted = (
            learn([each.finding.features for each in own], ratings),
            _beats(candidate, current, len(own)),
        )
        if adopted:
            held_out = {
                each.finding.id: round(score, 4) for each, score in zip(own, predicted.tolist(), strict=True)
            }
            smells = sorted({each.finding.smell for each in own})
            models = replace(
                models, scorers=models.scorers | {target: replace(scorer, smells=smells, held_out=held_out)}
            )
        verdicts.append(Verdict(target, len(own), scorer.method, current, candidate, adopted))
    return models, verdicts


def _targets(examples: Sequence[Example]) -> Iterator[tuple[str, list[Example]]]:
    """A taste carries over between code smells, so they share a model until one has enough labels to beat it."""
    code = [each for each in examples if not each.is_architectural]
    yield "architecture", [each for each in examples if each.is_architectural]
    yield "code", code
    for smell, count in sorted(Counter(each.finding.smell for each in code).items()):
        if count >= _FEWEST_FOR_ONE_SMELL and (count < len(code) or len(learners(smell, count)) > 1):
            yield smell, [each for each in code if each.finding.smell == smell]


def _held_out(learn: Learner, examples: Sequence[Example], ratings: Table) -> Table:
    rows = np.array([each.finding.features for each in examples], dtype=object)
    fold = np.argsort(np.argsort(ratings, kind="stable")) % _FOLDS  # stratified
    predicted = np.zeros(len(rows))
    for held in np.unique(fold):
        predicted[fold == held] = learn(list(rows[fold != held]), ratings[fold != held]).predict(
            list(rows[fold == held])
        )
    return predicted


def _current(models: TeamModels, examples: Sequence[Example]) -> Table:
    """What the models in use predict, or predicted before they learnt from that example."""

    def predict(scorer: Scorer | None, example: Example) -> float:
        if scorer is None:
            return example.finding.features.get(DEFAULT) or 3.0
        return scorer.held_out.get(example.finding.id) or float(scorer.predict([example.finding.features])[0])

    return np.array([predict(models.for_smell(each.finding.smell), each) for each in examples])


def _fit(ratings: Table, predicted: Table) -> Fit:
    return Fit(spearman(ratings, predicted), float(np.abs(ratings.clip(1) - predicted.clip(1, 5)).mean()))


def _beats(candidate: Fit, current: Fit, count: int) -> bool:
    """It orders findings better, or as well and much nearer the ratings. Guessing the mean does neither."""
    orders_better = candidate.rho > max(current.rho + _LEAST_GAIN, _BEYOND_CHANCE / sqrt(count - 1))
    is_nearer = (
        candidate.error <= min(_CLOSE, current.error - _CLOSER_BY)
        and candidate.rho >= current.rho - _LEAST_GAIN
    )
    return orders_better or is_nearer
