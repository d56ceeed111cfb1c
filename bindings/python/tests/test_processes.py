"""Pickles, forks and threads."""
import copy
import multiprocessing
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import gnomon
from gnomon import _abi
from shapes import DOWN, along_x, hills, roofed, sheet

MANY = np.tile(along_x(0, 5), (10_000, 1))
LIT = np.tile([0, 1], 10_000)


@pytest.mark.parametrize("clone", [lambda s: pickle.loads(pickle.dumps(s)), copy.copy])
def test_a_copy_has_every_change_and_then_goes_its_own_way(clone):
    scene, roof = roofed()
    twin = scene.add(roof, transparency=0.5)
    scene.remove(scene.add(*sheet(99)))
    scene.move(twin, (10, 0, 0))
    scene.deform(roof, sheet(2)[0])
    other, points = clone(scene), along_x(1.5, 5, 11.5)
    assert other.visibility(points, DOWN) == pytest.approx([0, 1, 0.5], abs=0.01)
    other.deform(twin, sheet(1)[0])
    other.move(roof, (5, 0, 0))
    assert other.visibility(points, DOWN).tolist() == [1, 0, 1]
    assert clone(scene).visibility(points, DOWN) == pytest.approx([0, 1, 0.5], abs=0.01)


def test_a_shared_mesh_is_pickled_once():
    scene = gnomon.Scene()
    land = scene.add(*hills(50))
    size = len(pickle.dumps(scene))
    for x in range(10):
        scene.add(land, transform=(x, 0, 0))
    assert len(pickle.dumps(scene)) < 1.1 * size


def test_a_new_process_gets_results_and_errors():
    scene, _ = roofed()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert (pool.submit(scene.visibility, MANY, DOWN).result() == LIT).all()
        assert (
            pool.submit(scene.visibility, MANY * np.nan, DOWN).exception().code.endswith("FINITE")
        )


def works_in_a_fork(scene):
    def child():
        is_right = (scene.visibility(MANY, DOWN) == LIT).all()
        scene.close()
        os._exit(0 if is_right else 1)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join(30)
    process.kill()
    return process.exitcode == 0


def test_a_fork_after_the_scenes_threads_have_started():
    scene, _ = roofed(threads=4)
    scene.visibility(MANY, DOWN)
    assert works_in_a_fork(scene) and (scene.visibility(MANY, DOWN) == LIT).all()


def test_a_fork_while_another_thread_is_in_a_call():
    scene, _ = roofed(threads=2)
    stop = threading.Event()

    def query():
        while not stop.wait(0.0001):
            scene.visibility(MANY, DOWN)

    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(query)
        works = all(works_in_a_fork(scene) for _ in range(5))
        stop.set()
    assert works and busy.exception() is None


def test_threads_can_share_a_scene():
    scene, roof = roofed()

    def work(number):
        x = 10 * number
        own = scene.add(roof, transform=(x, 0, 0))
        shaded = scene.visibility(MANY + (x, 0, 0), DOWN)
        scene.remove(own)
        return (shaded == LIT).all()

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(1, 25)))


def test_python_runs_during_a_call():
    """With so long a switch interval, another thread runs only if the call gives up the GIL."""
    scene, _ = roofed(threads=1)
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    go.set()
    for _ in range(1000):
        if not ran:
            scene.visibility(MANY, DOWN)
    ran_in_a_call = bool(ran)
    sys.setswitchinterval(interval)
    other.join()
    assert ran_in_a_call


def test_a_dropped_scene_is_freed_at_once(monkeypatch):
    destroy, freed = _abi.lib.gn_destroy, []
    monkeypatch.setattr(_abi.lib, "gn_destroy", lambda pointer: freed.append(destroy(pointer)))
    scene, roof = roofed()
    scene.visibility(MANY, DOWN)
    assert not freed
    del scene
    assert len(freed) == 1


def test_no_gl_is_loaded():
    code = "import gnomon; gnomon.Scene(); print(open('/proc/self/maps').read())"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "libgnomon" in loaded and "libGL" not in loaded and "libEGL" not in loaded
