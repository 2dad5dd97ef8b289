"""Copies of a program's variables as each search begins, since its graph may be among them and may change."""

from typing import NamedTuple

from ..trace import Snapshot
from .probes import Site
from .steps import Call
from .values import Copier

# These count the values that are copied.
_LARGEST = 1_000_000
_MOST_FOR_A_SITE = 200_000
_LEAST_COST = 100


class _Latest(NamedTuple):
    snapshot: Snapshot
    cost_so_far: int
    beginning: object


class Snapshots:
    def __init__(self, copier: Copier) -> None:
        self._copier = copier
        self._latest: dict[Site, _Latest] = {}

    def is_new(self, site: Site, beginning: object) -> bool:
        return site not in self._latest or self._latest[site].beginning != beginning

    def take(self, site: Site, call: Call | None, beginning: object) -> Snapshot:
        """Once a site has cost too much, it gets its last snapshot again, marked as stale."""
        latest = self._latest.get(site)
        cost = latest.cost_so_far if latest else 0
        if latest and cost > _MOST_FOR_A_SITE:
            snapshot = latest.snapshot._replace(is_stale=True)
        else:
            before = self._copier.copied
            snapshot = self._copier.snapshot(_visible(call), _LARGEST)
            cost += self._copier.copied - before + _LEAST_COST
        self._latest[site] = _Latest(snapshot, cost, beginning)
        return snapshot


def _visible(call: Call | None) -> dict[str, object]:
    """The variables of a search, with those that its function mentions first."""
    if call is None:
        return {}
    looping = call.looping()
    variables = call.frame.f_globals | dict(looping.frame.f_locals) | dict(call.frame.f_locals)
    mentioned = (*call.statement.function.names, *looping.statement.function.names)
    return {name: variables[name] for name in (*mentioned, *variables) if name in variables}
