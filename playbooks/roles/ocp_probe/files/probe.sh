# Prints what preflight needs to know about this host, and changes nothing. Plain sh, because the
# newest Ansible cannot run modules on RHEL 7's Python. No inventory text goes into it.
export LC_ALL=C
packages='atomic-openshift atomic-openshift-excluder atomic-openshift-docker-excluder origin origin-excluder origin-docker-excluder'
format='%{name} %{version}-%{release}'

# shellcheck disable=SC2086
list_available() {
    # The excluders edit the main exclude= line alone. A repository that is skipped could hide the newest RPM.
    program=$(command -v repoquery)
    case $(readlink -f "$program" 2>/dev/null) in
        '' | *dnf-utils*)
            timeout 600 dnf --quiet repoquery --disableexcludes=main --setopt='*.skip_if_unavailable=0' \
                --queryformat "ocp-probe available $format" $packages ;;
        *)
            timeout 600 repoquery --plugins --quiet --show-duplicates --setopt=exclude= --setopt='*.skip_if_unavailable=0' \
                --queryformat "ocp-probe available $format" $packages ;;
    esac
}

rpm --query --queryformat "ocp-probe installed $format\n" \
    atomic-openshift atomic-openshift-node origin origin-node 2>/dev/null | grep '^ocp-probe '

for file in /etc/sysconfig/atomic-openshift-* /etc/sysconfig/origin-*; do
    sed -n 's/^IMAGE_VERSION=//p' "$file" 2>/dev/null | while read -r tag || [ -n "$tag" ]; do
        printf 'ocp-probe image %s %s\n' "${file##*/}" "$tag"
    done
done

if [ -e /run/ostree-booted ]; then
    echo 'ocp-probe atomic yes'
elif output=$(list_available 2>&1 </dev/null); then
    printf '%s\n' "$output" | grep '^ocp-probe '
else
    echo "ocp-probe failed $?"
    # A repository's URL may hold a login or a token.
    printf '%s\n' "$output" | sed -e 's|://[^ ]*@|://|g' -e 's|?[^ ]*||g' -e 's/^/ocp-probe message /'
fi
echo 'ocp-probe end'
