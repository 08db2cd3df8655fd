"""What a version is, and which version to choose. Nothing here does I/O.

Data flows one way: grammar makes a version of text, constraints narrows what was asked for, and decision chooses.
"""
