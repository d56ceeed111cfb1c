#!/usr/bin/env bash
# Makes the docs' pictures and generated pages, from a finished build. Run it as `./dev docs`.
set -euo pipefail

build/tests/api_test --diagnostics-page >docs/diagnostics.md
build/gnomon render two-suns -o docs/pictures/two-suns.jpg
build/gnomon render town --size 960x540 --technique map -o docs/pictures/map.jpg
