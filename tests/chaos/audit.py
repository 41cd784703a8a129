"""Holds what the product recorded against what the shop saw."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from tests.chaos.storm import Evidence
from tests.chaos.workload import PAYING_CALLS, SAFE_CALLS, STAGES, pays
from tests.faults.parts import is_whole
from tests.support.studio import ENDINGS

COMMIT_SECONDS = 5
"""A call also counts as in flight for this long on either side of the wire, where its worker alone knows its state."""

CallName = tuple[int, str]
"""The order, and which of its calls."""


@dataclass
class Report:
    figures: dict[str, object]
    violations: dict[str, list[object]]

    @property
    def broken(self) -> dict[str, list[object]]:
        return {claim: cases for claim, cases in self.violations.items() if cases}

    def __str__(self) -> str:
        figures = [f"{name:<56}{figure}" for name, figure in self.figures.items()]
        counts = [f"{claim:<56}{len(cases)}  {cases[:5] or ''}".rstrip() for claim, cases in self.violations.items()]
        return "\n".join([*figures, "", *counts, "", "FAILED" if self.broken else "Every promise held."])


def audit(evidence: Evidence) -> Report:
    return _Audit(evidence).report()


class _Audit:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.calls = evidence.calls
        self.runs = {order: evidence.runs[run] for order, run in evidence.accepted.items() if run in evidence.runs}
        self.unknown = {
            order for order, run in self.runs.items() if (run["error"] or {}).get("code") == "outcome_unknown"
        }
        self.worker_kills = [kill.at for kill in evidence.kills if kill.part.startswith("worker")]
        self.made: dict[CallName, list[int]] = defaultdict(list)
        for serial, call in enumerate(self.calls):
            self.made[call.order, call.name].append(serial)
        self.recorded: dict[CallName, list[int]] = defaultdict(list)
        for entry in (entry for log in evidence.logs.values() for entry in log):
            if isinstance(output := entry.get("output"), dict) and "body" in output:
                call = self.calls[output["body"]["serial"]]
                self.recorded[call.order, call.name].append(output["body"]["serial"])

    def report(self) -> Report:
        evidence, repeated = self.evidence, [serials for serials in self.made.values() if len(serials) > 1]
        gaps = [gap for order in self.unknown if (gap := self.gap_to_kill(order)) is not None]
        figures = {
            "Runs accepted": len(evidence.accepted),
            "Child runs": sum(1 for run in evidence.runs.values() if run["parent"]),
            "Seconds until the last one ended": round(evidence.seconds),
            "Kills (calls in flight)": ", ".join(f"{kill.part} ({kill.calls_in_flight})" for kill in evidence.kills),
            "Calls at the shop, by method": dict(Counter(call.method for call in self.calls)),
            "Succeeded": sum(run["status"] == "succeeded" for run in self.runs.values()),
            "Outcome unknown": len(self.unknown),
            "  most seconds from such a call to its kill": round(max(gaps, default=0), 2),
            "Calls that were cut off and made again": len(repeated),
            "  most seconds until that": round(max(map(self.seconds_to_repeat, repeated), default=0), 1),
        }
        return Report(figures, self.violations())

    def violations(self) -> dict[str, list[object]]:
        evidence, calls = self.evidence, self.calls
        unsuccessful = {order for order, run in self.runs.items() if run["status"] != "succeeded"}
        roots = {run["id"] for run in evidence.runs.values() if not run["parent"]}
        return {
            "Workers that stopped by themselves": [*evidence.died],
            "Runs lost": [*evidence.accepted.keys() - self.runs.keys()],
            "Runs started twice for one key": [*roots - {*evidence.accepted.values()}],
            "Runs stuck": [run["id"] for run in evidence.runs.values() if run["status"] not in ENDINGS],
            "Logs with a gap, or something recorded twice": [
                run for run, log in evidence.logs.items() if not is_whole(log)
            ],
            "Recorded steps repeated": [*self.repeated_after_recording()],
            "Unsafe calls made twice": [
                name for name, serials in self.made.items() if serials[1:] and calls[serials[0]].method == "POST"
            ],
            "Repeats with another Idempotency-Key": [
                name for name, serials in self.made.items() if len({calls[serial].key for serial in serials}) > 1
            ],
            "Runs of safe steps that did not succeed": [order for order in unsuccessful if not pays(order)],
            "Other runs that failed with a known outcome": [*filter(pays, unsuccessful - self.unknown)],
            "Unknown outcomes not in flight at a worker's kill": [
                order for order in self.unknown if (gap := self.gap_to_kill(order)) is None or gap > COMMIT_SECONDS
            ],
            "Calls missing from a run that succeeded": [
                (order, name)
                for order in self.runs.keys() - unsuccessful
                for name in (PAYING_CALLS if pays(order) else SAFE_CALLS)
                if (order, name) not in self.recorded
            ],
        }

    def repeated_after_recording(self) -> set[CallName]:
        """By the log, a step's recorded call is its last. By the shop alone, an order never goes back a stage."""
        repeated = {name for name, serials in self.recorded.items() if serials != self.made[name][-1:]}
        reached: Counter[int] = Counter()
        for call in self.calls:
            if STAGES[call.name] < reached[call.order]:
                repeated.add((call.order, call.name))
            reached[call.order] = max(reached[call.order], STAGES[call.name])
        return repeated

    def gap_to_kill(self, order: int) -> float | None:
        """Seconds from the last sign of the doubtful call to the worker's kill; None if none fell within its step."""
        run = self.runs[order]
        log, node = self.evidence.logs[run["id"]], run["error"]["node"]
        started_at = next(entry["at"] for entry in log if entry.get("node") == node) / 1000
        killed_at = next((at for at in self.worker_kills if started_at <= at <= log[-1]["at"] / 1000), None)
        answers = [self.calls[serial].answered_at or killed_at or 0 for serial in self.made.get((order, node), [])]
        return killed_at and max(0, killed_at - max(answers, default=started_at))

    def seconds_to_repeat(self, serials: list[int]) -> float:
        return self.calls[serials[1]].arrived_at - self.calls[serials[0]].arrived_at
