"""The examples and the page, run as a user would."""
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"
PAGE = Path(__file__).parents[3] / "docs/python.md"


def run(example, *arguments):
    command = [sys.executable, EXAMPLES / example, *arguments]
    return subprocess.check_output(command, text=True, timeout=120)


def test_dask_gives_a_courtyards_hours():
    pytest.importorskip("distributed")
    hours = np.loadtxt(run("sun_hours_with_dask.py").splitlines()[1:])

    # A point is lit if the line to the sun is within the walls at their top.
    turn = np.linspace(-np.pi, np.pi, 2400)
    latitude, declination = np.radians([52.5, 23.44])
    east = np.sin(turn)
    north = np.tan(declination) * np.cos(latitude) - np.cos(turn) * np.sin(latitude)
    up = np.tan(declination) * np.sin(latitude) + np.cos(turn) * np.cos(latitude)
    x, y = np.meshgrid(np.linspace(-9, 9, 7), np.linspace(9, -9, 7))
    across = np.maximum(abs(x[..., None] + 8 * east / up), abs(y[..., None] + 8 * north / up))
    np.testing.assert_allclose(hours, 24 * ((up > 0) & (across < 10)).mean(-1), atol=1 / 3)


def test_moderngl_draws_the_tables_shadow(tmp_path):
    pytest.importorskip("moderngl")
    assert "on the gl back end" in run("with_moderngl.py", tmp_path / "shadows.png")
    picture = pytest.importorskip("PIL.Image").open(tmp_path / "shadows.png").getchannel("R")

    def brightness(x, y, z):
        distance = 10 - 0.6 * y - 0.8 * z
        column, row = 240 + 480 * x / distance, 160 - 480 * (0.8 * y - 0.6 * z) / distance
        return picture.getpixel((int(column), int(row))) / 255

    # The shadow's corner is that of the table's top, (0, 1.2, 1), swept along (1, -1, 0.5).
    lit = [(1.3, 0, 1.5), (1.1, 0, 1.7), (-3, 0, 2), (-1, 1.2, 0)]
    with picture:
        assert brightness(1.1, 0, 1.5) == pytest.approx(0.2, abs=0.01)
        assert [brightness(*p) for p in lit] == pytest.approx([0.2 + 0.8 / 1.5] * 4, abs=0.01)


def blocks():
    return re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)


def follow(blocks, capsys):
    """Each `print` must show what its comment says."""
    code = "\n".join(blocks)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print\(.*  # (.*)", code, re.M)


def test_the_page(capsys):
    follow([block for block in blocks() if not re.search("pvlib|trimesh|GLScene", block)], capsys)


def test_the_page_with_trimesh_and_pvlib(capsys):
    pytest.importorskip("trimesh")
    pytest.importorskip("pvlib")
    follow([block for block in blocks() if "GLScene" not in block], capsys)
