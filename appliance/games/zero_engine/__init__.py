"""This is the ZERO ENGINE. A § in this package is a section of its rule book."""
