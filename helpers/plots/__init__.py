"""Plots of the statistics. Only this folder of `helpers` imports matplotlib."""
