"""The parts of contrib/geogrid. command.py shows the order in which they work."""
