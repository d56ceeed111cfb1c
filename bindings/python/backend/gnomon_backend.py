"""Builds the wheel and the source archive, as PEP 517 asks.

It uses only the standard library and CMake, so that `pip install --no-build-isolation` works in a
bare Python: those from 3.12 have no setuptools, and earlier ones lack the `wheel` that it needs.
"""
from __future__ import annotations

import base64
import hashlib
import io
import os
import platform
import re
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

BINDING = Path(__file__).resolve().parents[1]
ROOT = BINDING.parents[1]
PAGE = "docs/python.md"
SOURCES = (
    "CMakeLists.txt",
    "LICENSE",
    "bindings/python",
    "cmake",
    "include",
    "pyproject.toml",
    "src",
    PAGE,
)
METADATA = """\
Metadata-Version: 2.1
Name: gnomon
Version: {version}
Summary: Shadows with nothing to tune: point queries, camera masks and sun hours, on NumPy arrays
License: MIT
Classifier: Typing :: Typed
Requires-Python: >=3.9
Requires-Dist: numpy>=1.22
Description-Content-Type: text/markdown

{page}"""
WHEEL = "Wheel-Version: 1.0\nGenerator: gnomon\nRoot-Is-Purelib: false\nTag: {tag}\n"


def _version() -> str:
    header = (ROOT / "include/gnomon/gnomon.h").read_text("utf-8")
    return ".".join(re.findall(r"#define GN_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)", header))


def _metadata() -> bytes:
    return METADATA.format(version=_version(), page=(ROOT / PAGE).read_text("utf-8")).encode()


def _tag() -> str:
    """ctypes loads the library in any Python, and it links nothing but the C library."""
    system = re.sub(r"[-.]", "_", sysconfig.get_platform())
    libc, version = platform.libc_ver()
    if libc == "glibc":
        system = system.replace("linux", "_".join(["manylinux", *version.split(".")[:2]]), 1)
    return f"py3-none-{system}"


def _build_library() -> bytes:
    if not shutil.which("cmake"):
        raise SystemExit("Building gnomon needs CMake 3.20 or later, and a C compiler.")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
    with tempfile.TemporaryDirectory() as folder:
        configure = ["-S", str(BINDING), "-B", folder, "-DCMAKE_BUILD_TYPE=Release"]
        build = ["--build", folder, "--config", "Release", "--target", "gnomon_shared", "-j", jobs]
        for arguments in configure, build:
            subprocess.run(["cmake", *arguments], check=True)
        return Path(Path(folder, "Release/library_path").read_text("utf-8")).read_bytes()


def _record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(content)}\n"


def _write_zip(path: Path, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # With a fixed date, so that a build can be repeated.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    return [] if shutil.which("cmake") else ["cmake>=3.20"]


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, str] | None = None,
    metadata_directory: str | None = None,
) -> str:
    """The setting `library` names a shared library that is already built."""
    built = (config_settings or {}).get("library")
    package = sorted(path for path in (BINDING / "src/gnomon").iterdir() if path.is_file())
    files = {f"gnomon/{path.name}": path.read_bytes() for path in package}
    files["gnomon/libgnomon.so"] = Path(built).read_bytes() if built else _build_library()

    info = f"gnomon-{_version()}.dist-info"
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = _metadata()
    files[f"{info}/WHEEL"] = WHEEL.format(tag=_tag()).encode()
    record = "".join(_record_line(*file) for file in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel = Path(wheel_directory, f"gnomon-{_version()}-{_tag()}.whl")
    _write_zip(wheel, files)
    return wheel.name


def _without_caches(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
    return None if entry.name.endswith("__pycache__") else entry


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    name, metadata = f"gnomon-{_version()}", _metadata()
    with tarfile.open(Path(sdist_directory, f"{name}.tar.gz"), "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{name}/{source}", filter=_without_caches)
        entry = tarfile.TarInfo(f"{name}/PKG-INFO")
        entry.size = len(metadata)
        archive.addfile(entry, io.BytesIO(metadata))
    return f"{name}.tar.gz"
