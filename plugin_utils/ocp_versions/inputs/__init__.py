"""The versions that a playbook passes, in any form that it has them in. Nothing here does I/O."""
