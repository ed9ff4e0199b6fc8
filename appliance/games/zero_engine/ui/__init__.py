"""This package holds the players' forms and pages, one module for each topic."""
