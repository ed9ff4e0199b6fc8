"""The players' forms and pages, one module for each topic."""
