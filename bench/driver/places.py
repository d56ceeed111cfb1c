"""Where things are."""
from pathlib import Path

BENCH = Path(__file__).resolve().parents[1]
DOCS = BENCH.parent / "docs"
BUILD = BENCH.parent / "build"
OUT = BUILD / "bench"

GNOMON = BUILD / "gnomon"
DESCRIBE_SHOT = OUT / "describe_shot"
TIME_CROWD = OUT / "time_crowd"
TIME_PREPARING = OUT / "time_preparing"
TIME_SUN_HOURS = OUT / "time_sun_hours"
TIME_WALK = OUT / "time_walk"
PEERS = BUILD / "peers"
