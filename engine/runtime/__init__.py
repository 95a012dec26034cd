"""Devices, threads and durable files."""
