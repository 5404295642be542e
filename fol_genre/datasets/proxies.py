"""A pool of connections that goes through the proxy which the environment names, as git and pip do."""

from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3

from fol_genre.errors import InputError


def connection_pool(url: str, timeout: float, headers: dict[str, str]) -> urllib3.PoolManager:
    """dulwich's own pool misses upper-case variables, escaped passwords and addresses without a scheme."""
    address, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    # The caller tries again, with a pause; only redirects are left to urllib3.
    retries = urllib3.Retry(connect=0, read=0, other=0, redirect=5)
    if not proxy or proxy_bypass(address.netloc.rpartition("@")[2]):
        return urllib3.PoolManager(headers=headers, timeout=timeout, retries=retries)
    scheme, _, rest = proxy.partition("://") if "://" in proxy else ("http", "", proxy)
    login, _, host = rest.rpartition("@")
    try:
        return urllib3.ProxyManager(
            f"{scheme}://{host}",
            headers=headers,
            proxy_headers=urllib3.make_headers(proxy_basic_auth=unquote(login, "latin-1") or None),
            timeout=timeout,
            retries=retries,
        )
    except ValueError:
        # The message leaves out the password.
        cause = f"the proxy {scheme}://{host} in the environment is no http or https address"
        raise InputError.at(cause) from None
