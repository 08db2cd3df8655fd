---
bugfixes:
  - >-
    An RPM with three numbers, such as ``3.5.5-1.git.0.el7``, counts as one build in every source. In a list or a
    registered result it was ignored, and as text it went with any 3.5.5.z image.
