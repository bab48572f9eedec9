"""Exact odds, sampling and sweeps. These modules need numpy, so they are imported on use."""
