---
security_fixes:
  - >-
    lookups - a password that a server echoes with ``\xNN`` or octal escapes no longer reaches a message.
