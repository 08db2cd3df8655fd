---
bugfixes:
  - >-
    under Python 2, a ``python3`` that prints a banner is refused with what it printed, and not with "signal 9".
