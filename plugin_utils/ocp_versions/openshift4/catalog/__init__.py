"""Operator catalogs in the file-based catalog format, and what OLM does with them. Callers start from source.py."""
