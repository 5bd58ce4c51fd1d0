#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
    python3 python3-tomli gcc libc6-dev default-jdk-headless
install /autograder/source/pegboard /usr/local/bin/
# A program that was built for a newer system fails here, and not on the first submission.
pegboard --version
