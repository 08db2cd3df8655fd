"""Which channel and version an installed operator moves to, and when. search.py finds the route."""
