"""HTTP for any service, bounded in time and size. It knows no registry.

client          what callers use: redirects, retries, and noticing a host that is down
pacing          slowing down for a server that limits its rate
pool            one request on a kept-alive connection
connect         opening one: name lookup, TCP, a proxy's tunnel and TLS
wire            requests and responses, and their bytes
failures        a socket's errors, in words
shared_answers  one answer for a whole run, failures included

Beside them are deadline, errors, options, proxies, secrets, threads, tls and urls.

Ansible's open_url does not serve: it connects anew for each request, forwards Authorization to other origins, lets
~/.netrc overwrite a token, and is not thread-safe.
"""
