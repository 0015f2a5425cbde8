"""The table that the demo is played on."""

from dataclasses import replace

from calibration.standard import standard_table
from calibration.table import Table
from companion.simulator.optics import simulated_lens


def demo_table() -> Table:
    return replace(standard_table(), lens=simulated_lens())
