"""Gathering and weighing the evidence of whether two people are one."""
