bugfixes:
  - >-
    A plan and its ImageSetConfiguration have ``odf-dependencies``, which OpenShift Data Foundation needs from 4.18.
    The images of any dependency that is not installed yet are looked for in the mirror registry.
