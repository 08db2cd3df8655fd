bugfixes:
  - >-
    An operator's plan ends on the subscribed channel if it can, prefers the same family of channels, and never enters
    a candidate, preview, alpha or beta channel from a stable one. Each change of channel says why.
