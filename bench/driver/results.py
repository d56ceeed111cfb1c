"""What one run measured, and keeping it in a file."""
import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from programs import CPU, Method

TECHNIQUES = ["planar", "volume", "map", "virtual", "exact"]
CACHING, MOTIONS = ["map", "virtual", CPU], ["camera", "object", "none"]
OSG, OGRE, EMBREE = "OpenSceneGraph", "Ogre", "Embree"


@dataclass(frozen=True)
class Entry:
    case: str
    contender: str  # A technique or a peer.
    error_percent: float
    shadow_ms: float
    memory_mb: float | None  # The peers do not tell.
    motion: str = "light"
    cpu_trace_ms: float | None = None


@dataclass(frozen=True)
class Ratio:
    what: str
    technique: str
    value: float
    base: float
    unit: str
    goal: float  # The most that value / base should be.


@dataclass(frozen=True)
class Start:
    technique: str
    first_picture_ms: float
    programs: int
    programs_used: int


@dataclass(frozen=True)
class CrowdFrame:
    backend: str
    walkers: int
    gl_calls: float
    uploaded_bytes: float
    ms: float | None  # None if the casters' draws were counted and not made.


@dataclass
class Results:
    renderer: str
    machine: str
    method: Method
    entries: list[Entry] = field(default_factory=list)
    cached: list[Entry] = field(default_factory=list)  # Those with a light that stays still.
    ratios: list[Ratio] = field(default_factory=list)
    starts: list[Start] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    crowds: list[CrowdFrame] = field(default_factory=list)

    @property
    def is_on_cpu(self) -> bool:
        return self.renderer.startswith(("llvmpipe", "softpipe"))

    @property
    def short_name(self) -> str:
        """The renderer, without the versions that drivers add."""
        return re.split(r" \(|/", self.renderer)[0]

    @property
    def label(self) -> str:
        return self.short_name + (" (CPU)" if self.is_on_cpu else "")

    def leave_out(self, what: str, reason: Exception) -> None:
        note = f"{what}: {reason}."
        if note not in self.notes:
            self.notes.append(note)


def write_whole(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(path.name + ".part")
    unfinished.write_text(text, encoding="utf-8")
    unfinished.replace(path)


def save(results: Results, path: Path) -> None:
    write_whole(path, json.dumps(asdict(results), indent=1) + "\n")


def load(path: Path) -> Results:
    saved = json.loads(path.read_text(encoding="utf-8"))
    return Results(
        saved["renderer"],
        saved["machine"],
        Method(**saved["method"]),
        [Entry(**entry) for entry in saved["entries"]],
        [Entry(**entry) for entry in saved["cached"]],
        [Ratio(**ratio) for ratio in saved["ratios"]],
        [Start(**start) for start in saved["starts"]],
        saved["notes"],
        [CrowdFrame(**frame) for frame in saved.get("crowds", [])],
    )
