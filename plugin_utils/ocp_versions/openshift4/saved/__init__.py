"""Clusters that are saved in files on the controller: reading them for ocp_cluster_file, and writing ocp_save.

reading       ocp_cluster_file, in whichever form it is given
files         saved files as text, and errors that name the file
archives      the files of a folder or a tarball
ownership     which host a snapshot in a folder belongs to
must_gather   a must-gather's layout, read as a snapshot
completeness  which objects a must-gather has in full
save_folder   the folder that ocp_save names
slimming      what a snapshot leaves out of the objects
"""
