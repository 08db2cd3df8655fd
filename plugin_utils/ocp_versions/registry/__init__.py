"""Asking container registries about images. Callers make a question with routes.py, and give it to client.py."""
