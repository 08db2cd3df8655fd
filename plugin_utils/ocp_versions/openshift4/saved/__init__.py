"""Clusters that are saved on the controller: reading.py serves ocp_cluster_file, and save_folder.py writes ocp_save."""
