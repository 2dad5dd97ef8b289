"""The fast path fills a recording exactly as the generator does."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.inputs import largest_city
from tests.kinds.samples import bundled, random_city
from visualizer.kinds.city import rules as city_rules
from visualizer.kinds.city import waves
from visualizer.model.mistakes import mistakes_by_name
from visualizer.search.recording import Recording


def contents(recording):
    (history,) = recording.finish().histories
    columns = [getattr(history, name) for name in ("node", "d", "parent", "found_at", "turn")]
    return {
        "end": (recording.steps, recording.cut_short, history.repeats, history.in_order),
        "events": np.array(recording.events(0, recording.steps)).tobytes(),
        "entries": [column[: history.entries].tobytes() for column in columns],
        "turns": history.turn_at[: history.turns].tobytes(),
        "nodes": history.first_entry.tobytes(),
        "levels": history.level_at,
    }


def assert_same(city, limit=10**6):
    batches = waves.waves(city, city.legs, city.node(city.home), city.go_on_or_turn())
    fast = Recording.of_batches(city.size, batches, limit)
    assert contents(fast) == contents(Recording(city.size, city.events(), limit))


@pytest.mark.parametrize(("narrow", "most"), [(0, 4096), (0, 3), (4, 5), (100, 2)])
def test_random_cities_wherever_the_waves_are_cut(narrow, most, monkeypatch):
    monkeypatch.setattr(waves, "_NARROW", narrow)
    monkeypatch.setattr(waves, "_MOST_TURNS", most)
    monkeypatch.setattr(waves, "_MOST_NARROW_TURNS", most)
    for seed in range(80):
        assert_same(random_city(seed, most=12, marks="........X"))


def test_every_limit_keeps_the_same_steps():
    city = bundled("lost-child")
    for limit in range(len(list(city.events())) + 2):
        assert_same(city, limit)


@pytest.mark.parametrize("limit", [54_321, 10**6])
def test_a_large_city_takes_the_fast_path_unasked(limit, monkeypatch):
    dice = Random(1)
    rows = tuple("".join(dice.choices(".X", (12, 1), k=30)) for _ in range(30))
    city = replace(largest_city(40, 30), rows=(*rows[:14], "." * 30, "." * 30, *rows[16:]))
    expected = contents(Recording(city.size, city.events(), limit))
    monkeypatch.delattr(city_rules.City, "events")
    assert contents(city.record(limit)) == expected
    assert expected["end"][0] >= 54_321


def test_a_small_city_runs_on_the_generator(monkeypatch):
    monkeypatch.setattr(city_rules.City, "events", lambda _: iter(()))
    assert bundled("town").record().finish().steps == 0


def test_wrong_rules_are_not_recorded_by_the_right_search():
    city, mistake = largest_city(40, 30), mistakes_by_name()["cell-only"]
    assert mistake.apply_rules(city).record().finish().steps == len(list(mistake.events(city)))
