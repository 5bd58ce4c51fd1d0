"""Runs legal.py, which plays Tsuro. Copy that file to start a bot of your own."""

import runpy
from pathlib import Path

runpy.run_path(str(Path(__file__).with_name("legal.py")))
