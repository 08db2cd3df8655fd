---
bugfixes:
  - >-
    a clone named in ansible.cfg and an installed collection each run their own code. Both used to run whichever was
    loaded first.
