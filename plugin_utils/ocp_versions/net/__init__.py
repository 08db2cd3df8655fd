"""HTTP for any service, bounded in time and size. It knows no registry. Callers start from client.py."""
