"""All that is left to do in an update. procedure.py puts the steps in order, and the other files make them."""
