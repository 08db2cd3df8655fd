security_fixes:
  - >-
    On Ansible 2.9 and earlier, a lookup's result is now marked unsafe even if the lookup had to evaluate a
    templated variable. Text in it could have been taken for a template by a later task.
