bugfixes:
  - >-
    Automation Hub shows every page of the manual, and no longer lists a filter ``ocp_filters`` that does not exist.
    The pages are now directly in ``docs/``, and the README lists them.
