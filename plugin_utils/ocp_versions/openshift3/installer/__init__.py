"""What openshift-ansible does, release by release. It is a model of the installer, whatever the pack's rules prefer.

builds         how one build differs from another; tree reads that from a checkout
run            one hop of one run of the installer, and a host as the installer sees it
playbooks      the playbook that makes a run
variables      the inventory's variables that have more than one name
spellings      the values and variables that a release refuses; removed lists those variables
versions       the version, tag and package pin that each host is given; role_checks is where the role stops
packages       the RPMs that a host then installs; repositories is where more may come from
docker         the rules for docker's version; system_rpms is what a host has of docker, etcd and openvswitch
health_checks  package_version and docker_image_availability
images         the images that are then pulled, with a record for each

docs/contributing/lab.md tells how the model is verified against the real installer.
"""
