minor_changes:
  - >-
    preflight4.yml - the console lists what is due in the order of the steps, and shows a cluster in the middle of a
    hop as ``updating``, with that hop's version. Its verdict is still ``blocked``.
