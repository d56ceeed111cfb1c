"""The scenes, cameras and lights that are measured."""
import lzma
from dataclasses import dataclass, replace
from pathlib import Path

from places import BENCH, OUT


@dataclass(frozen=True)
class Case:
    name: str
    scene: Path
    camera: str  # Flags. With none, the command chooses; and so for the light.
    light: str
    has_floor: bool = False  # Most of its shadows fall on the plane y = 0.
    is_for_volumes: bool = True  # Otherwise they take many seconds a frame on a CPU.
    is_for_caches: bool = False  # It is timed with each motion.

    @property
    def flags(self) -> list[str]:
        return f"{self.camera} {self.light}".split()


def generated(name: str) -> Path:
    return OUT / "scenes" / f"{name}.glb"


def unpack_scenes() -> None:
    (OUT / "scenes").mkdir(parents=True, exist_ok=True)
    for packed in (BENCH / "scenes").glob("*.xz"):
        (OUT / "scenes" / packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))


def look(eye: str, target: str, fov: float, near: float = 0.1, far: float = 100) -> str:
    return f"--eye {eye} --target {target} --fov {fov} --near {near} --far {far}"


YARD_SUN = Case(
    "yard-sun",
    generated("yard"),
    look("7,4,12", "0,0,1", 50),
    "--sun 0.6,-0.7,0.4",
    True,
    is_for_caches=True,
)
YARD_SPOT = Case(
    "yard-spot", generated("yard"), look("7,5,12", "0,0,1", 50), "--spot -7,7,-5,1,-1,0.8,90", True
)
SOUP_SUN = Case(
    "soup-sun", generated("soup"), look("3,9,11", "0,0,0", 45), "--sun 0.6,-0.8,0.3", True
)
ROOM_POINT = Case(
    "room-point", generated("room"), look("5,1.7,3.5", "-1,0.8,-1", 65, 0.05), "--point 1.2,1.6,0.3"
)
HILLS_DUSK = Case(
    "hills-dusk",
    generated("hills"),
    look("0,45,170", "0,0,80", 55, 0.5, 1000),
    "--sun 0.95,-0.2,-0.2",
)
CITY_STREET = Case(
    "city-street",
    generated("city"),
    look("-2,1.7,188", "-3,0,170", 60, 0.1, 1000),
    "--sun 0.55,-0.65,0.5",
    is_for_caches=True,
)
CITY_AIR = Case(
    "city-air",
    generated("city"),
    look("150,60,260", "60,0,140", 50, 0.5, 1500),
    "--sun 0.7,-0.5,-0.2",
    is_for_volumes=False,
)
GENERATED = [YARD_SUN, YARD_SPOT, SOUP_SUN, ROOM_POINT, HILLS_DUSK, CITY_STREET, CITY_AIR]


def softened(case: Case, size: str) -> Case:
    return replace(case, name=f"soft-{case.name}", light=f"{case.light},{size}")


SOFT = [
    softened(YARD_SUN, "angle=4"),
    softened(YARD_SPOT, "radius=0.4"),
    softened(ROOM_POINT, "radius=0.08"),
    softened(CITY_STREET, "angle=0.53"),
    Case(
        "soft-overlap",
        generated("canopy"),
        look("3,7,8", "0,0,0", 45, 0.1, 200),
        "--sun 0.5,-1,0.25,angle=3",
    ),
    Case(
        "soft-ridge",
        generated("ridge"),
        look("4,9,14", "0,0,-10", 50, 0.1, 500),
        "--sun 5,-1,0,angle=0.53",
    ),
    Case(
        "soft-big-lamp",
        generated("chamber"),
        look("3.5,1.7,3.7", "-1,0.8,-1", 65, 0.05, 50),
        "--point -0.3,1.2,0,radius=0.5",
    ),
]


def is_sponza(scene: Path) -> bool:
    return "sponza" in f"{scene.parent.name}/{scene.name}".lower()


def case_of(scene: Path) -> Case:
    """Sponza, in metres, has a camera and a sun of its own here."""
    if is_sponza(scene):
        camera = look("-10,5.5,-1.2", "0,2.5,1.2", 65)
        return Case("sponza-sun", scene, camera, "--sun 0.35,-1,0.25")
    return Case(scene.stem, scene, "", "")
