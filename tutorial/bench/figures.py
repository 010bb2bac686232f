from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import quantiles
from time import perf_counter


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    baseline: str
    #: The target: a ceiling, or with `is_floor` a floor.
    target: float
    is_floor: bool = False

    @property
    def is_met(self) -> bool:
        return self.value >= self.target if self.is_floor else self.value <= self.target

    def __str__(self) -> str:
        target = f"{'>=' if self.is_floor else '<='} {self.target:g}"
        verdict = "met" if self.is_met else "MISSED"
        measured = f"{self.value:9.2f} {self.unit}"
        return f"{self.name:<42}{measured:<19}{target:<9}{verdict:<8}{self.baseline}"


def milliseconds(action: Callable[[], object]) -> float:
    start = perf_counter()
    action()
    return (perf_counter() - start) * 1000


def p95(times: Sequence[float]) -> float:
    return quantiles(times, n=20)[-1]
