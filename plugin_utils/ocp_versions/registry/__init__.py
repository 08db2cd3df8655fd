"""Asking container registries. Each layer uses only those below it.

presence        whether each of many images is there
client          many questions at once, each answered once for the run
proof           a floating tag's precise version
image_reader    one image's digests, manifests and labels; tag_list reads its repository's tags
repository_api  one repository's requests, logged in when the registry asks
authorization   tokens and Basic logins; challenges parses the header, and stored_logins finds podman's and docker's

references is the grammar of image names, and options, routes and questions say where to ask and as whom.
mirror_rules and mirror_order follow a cluster's mirrors. manifests and release_layer read the bytes.
"""
