"""Running the programs that are measured."""
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from places import GNOMON, TIME_CROWD

Argument = str | Path | int
Report = dict[str, Any]

CPU = "cpu"  # Stands among the techniques for `exact` on the CPU back end. The rest are on GL.
UNSUPPORTED = 3  # A peer's exit status.
NO_SHADER_CACHE = {"MESA_SHADER_CACHE_DISABLE": "true", "__GL_SHADER_DISK_CACHE": "0"}


class Failure(Exception):
    """It ends the run, with a message."""


class Unsupported(Exception):
    """It leaves one figure out, with a note."""


def run(*command: Argument, environment: dict[str, str] | None = None) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(
        words, env=os.environ | (environment or {}), capture_output=True, errors="replace"
    )
    if done.returncode == UNSUPPORTED:
        raise Unsupported(done.stderr.strip())
    if done.returncode and "OpenGL 4.3" in done.stderr:
        raise Unsupported("it needs OpenGL 4.3")
    if done.returncode:
        raise Failure(f"{' '.join(words)}\nended with status {done.returncode}: {done.stderr}")
    return done.stdout


def run_for_report(*command: Argument, environment: dict[str, str] | None = None) -> Report:
    report: Report = json.loads(run(*command, environment=environment).splitlines()[-1])
    return report


def technique_and_backend(name: str) -> tuple[str, str]:
    return ("exact", "cpu") if name == CPU else (name, "gl")


@dataclass(frozen=True)
class Method:
    """What all the measurements of one run share."""

    width: int = 1280
    height: int = 720
    frames: int = 5

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    def bench(self, scene: Argument, name: str, *flags: Argument) -> Report:
        technique, backend = technique_and_backend(name)
        own = ["--technique", technique, "--backend", backend, "--size", self.size]
        return run_for_report(
            GNOMON, "bench", scene, *own, "--frames", self.frames, "--json", *flags
        )

    def crowd(self, name: str, *flags: Argument, is_cold: bool = False) -> Report:
        technique, backend = technique_and_backend(name)
        size = ["--width", str(self.width), "--height", str(self.height)]
        environment = {"GNOMON_BACKEND": backend} | (NO_SHADER_CACHE if is_cold else {})
        return run_for_report(TIME_CROWD, technique, *size, *flags, environment=environment)
