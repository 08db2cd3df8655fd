"""The registry client, in layers. Each uses only those below it.

answers      a term's result; the only layer that a worker imports when the answer is already shared
proof        floating tag to precise tag
repository   manifests, labels and tag lists
session      scheme and login
exchange     redirects and retries
transport    one request on one connection
"""
