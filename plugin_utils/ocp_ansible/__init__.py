"""The edge between Ansible and the core: what the plugins share, and the core must not know."""
